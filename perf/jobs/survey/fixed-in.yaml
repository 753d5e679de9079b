# Reads text of fixed width.
parameters:
  DATA:
  OUT:

components:
  statements: {type: input-file, path: "${DATA}/statements.dat", format: statements.dml}
  totals:
    type: rollup
    in: statements
    key: branch
    format: record decimal("|") branch; decimal("|") n; decimal("\n".2) amount; end
    transform: |
      out :: rollup(in) = begin
        out.branch :: in.branch + 0;
        out.n :: count(1);
        out.amount :: sum(in.amount);
        out.* :: in.*;
      end;
  result: {type: output-file, in: totals, path: "${OUT}"}
