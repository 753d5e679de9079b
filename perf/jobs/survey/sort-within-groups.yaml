# Sorts each small group of sorted input.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  sorted: {type: sort-within-groups, in: payments, major-key: batch, minor-key: [amount, id]}
  result: {type: output-file, in: sorted, path: "${OUT}"}
