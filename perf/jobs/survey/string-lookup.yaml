# A lookup on a string key.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  accounts: {type: lookup-file, path: "${DATA}/accounts.dat", format: accounts.dml, key: account}
  named:
    type: reformat
    in: payments
    format: record decimal("|") id; string("|") holder; decimal("\n".2) amount; end
    transform: |
      out :: reformat(in) = begin
        out.holder :: lookup("accounts", in.account).holder;
        out.* :: in.*;
      end;
  result: {type: output-file, in: named, path: "${OUT}"}
