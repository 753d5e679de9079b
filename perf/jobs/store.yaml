# Deals items into a multifile.
parameters:
  DATA:
  OUT:

components:
  items: {type: input-file, path: "${DATA}/items.dat", format: items.dml}
  dealt: {type: partition-by-key, in: items, key: order_id}
  result: {type: output-file, in: dealt, path: "${OUT}"}
