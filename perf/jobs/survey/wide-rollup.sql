SELECT s150, max(n100), sum(m50) FROM wide GROUP BY s150
