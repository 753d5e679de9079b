# Deals records in turn, and puts them together again.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  dealt: {type: partition-by-round-robin, in: payments, layout: 8}
  woven: {type: interleave, in: dealt}
  result: {type: output-file, in: woven, path: "${OUT}"}
