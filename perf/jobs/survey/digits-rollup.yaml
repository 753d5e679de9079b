# Sums and extremes of decimals with 30 to 38 digits.
parameters:
  DATA:
  OUT:

components:
  positions: {type: input-file, path: "${DATA}/positions.dat", format: positions.dml}
  totals:
    type: rollup
    in: positions
    key: book
    format: record decimal("|") book, serial; decimal("\n".10) units; end
    transform: |
      out :: rollup(in) = begin
        out.serial :: max(in.serial);
        out.units :: sum(in.units);
        out.* :: in.*;
      end;
  result: {type: output-file, in: totals, path: "${OUT}"}
