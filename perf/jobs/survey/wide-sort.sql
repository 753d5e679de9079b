-- in order
FROM wide ORDER BY n15, n31, n47
