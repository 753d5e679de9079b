SELECT settled, count(fee), max(fee), sum(fee) FROM payments GROUP BY settled
