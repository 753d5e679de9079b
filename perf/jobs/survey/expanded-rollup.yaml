# A rollup with a temporary, which sees its records in order.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  totals:
    type: rollup
    in: payments
    key: account
    format: record string("|") account; decimal("|") n; decimal("\n".2) total; end
    transform: |
      type temporary_type = record decimal("") n, total; end;
      temp :: initialize(in) = begin temp.n :: 0; temp.total :: 0; end;
      temp :: rollup(temp, in) = begin temp.n :: temp.n + 1; temp.total :: temp.total + in.amount; end;
      out :: finalize(temp, in) = begin out.n :: temp.n; out.total :: temp.total; out.* :: in.*; end;
  result: {type: output-file, in: totals, path: "${OUT}"}
