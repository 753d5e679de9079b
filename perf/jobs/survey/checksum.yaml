# The CRC-32 of a flow. Peer: none.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  sum: {type: compute-checksum, in: payments}
  result: {type: output-file, in: sum, path: "${OUT}"}
