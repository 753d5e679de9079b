# Copies a copy of items.
parameters:
  DATA:
  OUT:

components:
  items: {type: input-file, path: "${DATA}/copy.dat", format: items.dml}
  result: {type: output-file, in: items, path: "${OUT}"}
