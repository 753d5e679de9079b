# Writes a hundred files, by a value in each record.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  result:
    type: write-multiple-files
    in: payments
    path: ${OUT}
    filename: string_concat(merchant % 100, ".dat")
