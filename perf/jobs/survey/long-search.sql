-- in order
FROM notes WHERE body LIKE '%société%Zürich%' AND regexp_matches(body, '(invoice|счёт) [a-z]+ €')
