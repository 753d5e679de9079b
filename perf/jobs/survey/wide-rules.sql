-- in order
SELECT * REPLACE (n7 + n150 AS n7, m50 * 2 AS m50, upper(s100) AS s100) FROM wide
