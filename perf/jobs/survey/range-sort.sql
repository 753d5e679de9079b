-- in order
FROM payments ORDER BY account, id
