# Copies items to a serial file.
parameters:
  DATA:
  OUT:

components:
  items: {type: input-file, path: "${DATA}/items.dat", format: items.dml}
  result: {type: output-file, in: items, path: "${OUT}"}
