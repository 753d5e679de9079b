# Joins sorted input to its own totals.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  totals:
    type: rollup
    in: payments
    key: batch
    sorted-input: true
    format: record decimal("|") batch; decimal("\n".2) total; end
    transform: |
      out :: rollup(in) = begin
        out.total :: sum(in.amount);
        out.* :: in.*;
      end;
  joined:
    type: join
    in: [payments, totals]
    key: batch
    sorted-input: true
    format: record decimal("|") id; string("|") account; decimal("|".2) amount; decimal("\n".2) total; end
  result: {type: output-file, in: joined, path: "${OUT}"}
