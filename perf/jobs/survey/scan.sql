SELECT id, account, sum(amount) OVER (PARTITION BY account ORDER BY id ROWS UNBOUNDED PRECEDING) FROM payments
