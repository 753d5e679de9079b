# Reads Arrow. Peer: none.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.arrow", format: payments.dml}
  result: {type: output-file, in: payments, path: "${OUT}"}
