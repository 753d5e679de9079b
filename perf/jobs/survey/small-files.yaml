# Ten thousand small files.
parameters:
  DATA:
  OUT:

components:
  shards: {type: input-file, path: "${DATA}/shards/*.dat", format: payments.dml}
  totals:
    type: rollup
    in: shards
    key: city
    format: record string("|") city; decimal("|") n; decimal("\n".2) amount; end
    transform: |
      out :: rollup(in) = begin
        out.n :: count(1);
        out.amount :: sum(in.amount);
        out.* :: in.*;
      end;
  result: {type: output-file, in: totals, path: "${OUT}"}
