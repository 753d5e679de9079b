# Changes three fields of 500, and copies the rest.
parameters:
  DATA:
  OUT:

components:
  wide: {type: input-file, path: "${DATA}/wide.dat", format: wide.dml}
  changed:
    type: reformat
    in: wide
    transform: |
      out :: reformat(in) = begin
        out.n7 :: in.n7 + in.n150;
        out.m50 :: in.m50 * 2;
        out.s100 :: string_upcase(in.s100);
        out.* :: in.*;
      end;
  result: {type: output-file, in: changed, path: "${OUT}"}
