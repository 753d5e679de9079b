# A full outer join in which many records have no match.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  accounts: {type: input-file, path: "${DATA}/accounts.dat", format: accounts.dml}
  joined:
    type: join
    in: [payments, accounts]
    key: id
    override-key: ["", number]
    join-type: full-outer
    format: record decimal("|") id = NULL(""); string("|") holder = NULL(""); decimal("\n".2) fee = NULL(""); end
  result: {type: output-file, in: joined, path: "${OUT}"}
