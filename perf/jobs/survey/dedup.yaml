# Keeps the last record of each group of sorted input.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  latest: {type: dedup-sorted, in: payments, key: batch, keep: last}
  result: {type: output-file, in: latest, path: "${OUT}"}
