# Groups on a long key that is not ASCII.
parameters:
  DATA:
  OUT:

components:
  notes: {type: input-file, path: "${DATA}/notes.dat", format: notes.dml}
  totals:
    type: rollup
    in: notes
    key: title
    format: record string("|") title; decimal("|") n; decimal("\n") characters; end
    transform: |
      out :: rollup(in) = begin
        out.n :: count(1);
        out.characters :: sum(string_length(in.body));
        out.* :: in.*;
      end;
  result: {type: output-file, in: totals, path: "${OUT}"}
