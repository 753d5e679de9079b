# Writes text of fixed width.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  padded:
    type: reformat
    in: payments
    format: record decimal(12) id; string(30) account; decimal(14.2) amount; date("YYYYMMDD") booked; string(1) newline = "\n"; end
  result: {type: output-file, in: padded, path: "${OUT}"}
