# Deals sorted records by another key, and merges them.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  dealt: {type: partition-by-key, in: payments, key: account, layout: 8}
  merged: {type: merge, in: dealt, key: id}
  result: {type: output-file, in: merged, path: "${OUT}"}
