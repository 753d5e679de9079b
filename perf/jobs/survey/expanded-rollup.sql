SELECT account, count(*), sum(amount) FROM payments GROUP BY account
