-- in order
FROM positions ORDER BY serial
