# Many groups on a string key.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  totals:
    type: rollup
    in: payments
    key: account
    format: record string("|") account; decimal("|") n; decimal("\n".2) amount; end
    transform: |
      out :: rollup(in) = begin
        out.n :: count(1);
        out.amount :: sum(in.amount);
        out.* :: in.*;
      end;
  result: {type: output-file, in: totals, path: "${OUT}"}
