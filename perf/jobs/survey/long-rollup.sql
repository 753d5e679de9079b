SELECT title, count(*), sum(length(body)) FROM notes GROUP BY title
