-- in order
FROM payments
