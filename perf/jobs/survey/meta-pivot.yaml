# A record for each field.
parameters:
  DATA:
  OUT:

components:
  accounts: {type: input-file, path: "${DATA}/accounts.dat", format: accounts.dml}
  pivoted:
    type: meta-pivot
    in: accounts
    key: number
    format: record decimal("|") number; string("|") name; string("\n") value; end
  result: {type: output-file, in: pivoted, path: "${OUT}"}
