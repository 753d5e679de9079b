# Writes a file that is compressed with zstd.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  result: {type: output-file, in: payments, path: "${OUT}.zst"}
