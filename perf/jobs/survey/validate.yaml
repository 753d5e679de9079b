# Checks every field of every record.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  valid: {type: validate-records, in: payments}
  result: {type: output-file, in: valid, path: "${OUT}"}
