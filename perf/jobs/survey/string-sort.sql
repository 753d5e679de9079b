-- in order
FROM payments ORDER BY city, account, id
