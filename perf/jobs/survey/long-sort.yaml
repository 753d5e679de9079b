# Long records, on a long key with a common prefix.
parameters:
  DATA:
  OUT:

components:
  notes: {type: input-file, path: "${DATA}/notes.dat", format: notes.dml}
  sorted: {type: sort, in: notes, key: [title, id]}
  result: {type: output-file, in: sorted, path: "${OUT}"}
