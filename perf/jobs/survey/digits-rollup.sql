SELECT book, max(serial), sum(units) FROM positions GROUP BY book
