-- in order
FROM payments ORDER BY batch, amount, id
