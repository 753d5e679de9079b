SELECT city, count(*), sum(amount) FROM payments GROUP BY city
