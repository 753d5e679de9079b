# A rollup in which most records are the first of their group.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  lanes:
    type: rollup
    in: items
    key: [supplier_id, part_id, carrier]
    format: record decimal("|") supplier_id, part_id; string("|") carrier; decimal("|") n; date("|") received; decimal("\n".2) price; end
    transform: |
      out :: rollup(in) = begin
        out.n :: count(1);
        out.received :: max(in.received);
        out.price :: sum(in.price);
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: lanes
    path: ${OUT}
