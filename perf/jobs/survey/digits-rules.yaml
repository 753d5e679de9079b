# Products of up to 37 digits, and their rounding.
parameters:
  DATA:
  OUT:

components:
  positions: {type: input-file, path: "${DATA}/positions.dat", format: positions.dml}
  valued:
    type: reformat
    in: positions
    format: record decimal("|") book, serial; decimal("\n".2) worth; end
    transform: |
      out :: reformat(in) = begin
        out.serial :: in.serial - in.book;
        out.worth :: in.units * in.rate;
        out.* :: in.*;
      end;
  result: {type: output-file, in: valued, path: "${OUT}"}
