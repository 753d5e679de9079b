# A sort by ranges, whose splitters are sampled.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  dealt: {type: partition-by-range, in: payments, key: account, layout: 8}
  sorted: {type: sort, in: dealt, key: [account, id]}
  all: {type: concatenate, in: sorted}
  result: {type: output-file, in: all, path: "${OUT}"}
