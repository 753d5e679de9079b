# NULL in the key and in what is summed.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  totals:
    type: rollup
    in: payments
    key: settled
    format: record date("|") settled = NULL(""); decimal("|") n; decimal("|".2) most = NULL(""); decimal("\n".2) fees = NULL(""); end
    transform: |
      out :: rollup(in) = begin
        out.n :: count(in.fee);
        out.most :: max(in.fee);
        out.fees :: sum(in.fee);
        out.* :: in.*;
      end;
  result: {type: output-file, in: totals, path: "${OUT}"}
