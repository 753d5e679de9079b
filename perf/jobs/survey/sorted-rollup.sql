SELECT batch, count(*), sum(amount) FROM payments GROUP BY batch
