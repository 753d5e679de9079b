# The job of classic.yaml, without partitions.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  sorted: {type: sort, in: items, key: [part_id, supplier_id]}
  totals: {type: rollup, in: sorted, key: [part_id, supplier_id], sorted-input: true, format: classic.dml, transform: classic.xfr}
  result: {type: output-file, in: totals, path: "${OUT}"}
