-- in order
SELECT book, serial - book, round(units * rate, 2) FROM positions
