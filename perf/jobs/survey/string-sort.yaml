# A sort on two strings.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  sorted: {type: sort, in: payments, key: [city, account, id]}
  result: {type: output-file, in: sorted, path: "${OUT}"}
