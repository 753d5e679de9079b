# A sort in which one key has 30% of the records.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  sorted: {type: sort, in: payments, key: [merchant, amount descending]}
  result: {type: output-file, in: sorted, path: "${OUT}"}
