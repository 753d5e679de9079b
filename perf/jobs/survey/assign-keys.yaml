# Gives each payment the number of its account.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  accounts: {type: input-file, path: "${DATA}/accounts.dat", format: accounts.dml}
  keyed:
    type: assign-keys
    in: [payments, accounts]
    key: account
    surrogate-key: number
    format: record decimal("|") id, number; decimal("\n".2) amount; end
  result: {type: output-file, in: keyed, path: "${OUT}"}
