-- in order
FROM payments ORDER BY amount DESC, id LIMIT 100
