-- in order
FROM notes ORDER BY title, id
