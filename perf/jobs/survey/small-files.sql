SELECT city, count(*), sum(amount) FROM shards GROUP BY city
