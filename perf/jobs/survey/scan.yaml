# A running balance for each account, of unsorted input.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  balances:
    type: scan
    in: payments
    key: account
    format: record decimal("|") id; string("|") account; decimal("\n".2) owed; end
    transform: |
      out :: scan(in) = begin
        out.owed :: sum(in.amount);
        out.* :: in.*;
      end;
  result: {type: output-file, in: balances, path: "${OUT}"}
