-- in order
FROM wide
