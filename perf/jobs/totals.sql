SELECT region, count(*), sum(amount), max(sold) FROM sales GROUP BY region
