# The hundred largest.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  sorted: {type: sort, in: payments, key: [amount descending, id]}
  largest: {type: leading-records, in: sorted, records: 100}
  result: {type: output-file, in: largest, path: "${OUT}"}
