-- in order
SELECT row_number() OVER (), account, sum(amount) OVER (ROWS UNBOUNDED PRECEDING) FROM payments
