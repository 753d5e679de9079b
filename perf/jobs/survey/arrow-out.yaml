# Writes Arrow, which arrow-in checks. Peer: none.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  result: {type: output-file, in: payments, path: "${OUT}.arrow"}
