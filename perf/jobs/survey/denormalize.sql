SELECT batch, string_agg(account, ',' ORDER BY id) FROM payments GROUP BY batch
