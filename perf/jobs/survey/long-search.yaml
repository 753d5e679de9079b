# A pattern and a regular expression on long text that is not ASCII.
parameters:
  DATA:
  OUT:

components:
  notes: {type: input-file, path: "${DATA}/notes.dat", format: notes.dml}
  found:
    type: filter-by-expression
    in: notes
    select: string_like(body, "%société%Zürich%") && re_index(body, "(invoice|счёт) [a-z]+ €") > 0
  result: {type: output-file, in: found, path: "${OUT}"}
