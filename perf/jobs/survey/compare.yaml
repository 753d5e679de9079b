# Compares two files, and fails if they differ. Peer: none.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  again: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  differences: {type: compare-records, in: [payments, again]}
  result: {type: output-file, in: differences, path: "${OUT}"}
