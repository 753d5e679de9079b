-- in order
FROM payments ORDER BY merchant, amount DESC, id
