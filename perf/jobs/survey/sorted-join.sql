WITH held AS MATERIALIZED (SELECT id, batch, account, amount FROM payments)
SELECT id, account, amount, total FROM held JOIN (SELECT batch, sum(amount) AS total FROM held GROUP BY batch) USING (batch)
