# Uses three fields of 500.
parameters:
  DATA:
  OUT:

components:
  wide: {type: input-file, path: "${DATA}/wide.dat", format: wide.dml}
  totals:
    type: rollup
    in: wide
    key: s150
    format: record string("|") s150; decimal("|") n100; decimal("\n".2) m50; end
    transform: |
      out :: rollup(in) = begin
        out.n100 :: max(in.n100);
        out.m50 :: sum(in.m50);
        out.* :: in.*;
      end;
  result: {type: output-file, in: totals, path: "${OUT}"}
