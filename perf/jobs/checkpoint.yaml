# The job of store-serial.yaml, with a checkpoint before the output.
parameters:
  DATA:
  OUT:

components:
  items: {type: input-file, path: "${DATA}/items.dat", format: items.dml}
  result: {type: output-file, in: items, path: "${OUT}", phase: 1}
