# A few groups from very many short records.
parameters:
  DATA:
  OUT:

components:
  sales:
    type: input-file
    path: ${DATA}/sales.dat
    format: sales.dml
  regions:
    type: rollup
    in: sales
    key: region
    format: record string("|") region; decimal("|") n; decimal("|".2) amount; date("\n") sold; end
    transform: |
      out :: rollup(in) = begin
        out.n :: count(1);
        out.amount :: sum(in.amount);
        out.sold :: max(in.sold);
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: regions
    path: ${OUT}
