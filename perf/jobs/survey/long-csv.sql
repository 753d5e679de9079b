-- in order
FROM notes
