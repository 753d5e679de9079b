# The classic parallel graph: partition by key, sort, roll up and merge. It gives what classic-serial gives.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  dealt: {type: partition-by-key, in: items, key: [part_id, supplier_id], layout: 8}
  sorted: {type: sort, in: dealt, key: [part_id, supplier_id]}
  totals: {type: rollup, in: sorted, key: [part_id, supplier_id], sorted-input: true, format: classic.dml, transform: classic.xfr}
  merged: {type: merge, in: totals, key: [part_id, supplier_id]}
  result: {type: output-file, in: merged, path: "${OUT}"}
