SELECT merchant, count(*), sum(amount) FROM payments GROUP BY merchant
