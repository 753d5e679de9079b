# A join in which one key has 30% of the records.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  accounts: {type: input-file, path: "${DATA}/accounts.dat", format: accounts.dml}
  joined:
    type: join
    in: [payments, accounts]
    key: merchant
    override-key: ["", number]
    format: record decimal("|") id; string("|") holder; decimal("\n".2) amount; end
  result: {type: output-file, in: joined, path: "${OUT}"}
