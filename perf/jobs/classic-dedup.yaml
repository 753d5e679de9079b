# The classic parallel graph with a dedup: the latest item of each part and supplier.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  dealt: {type: partition-by-key, in: items, key: [part_id, supplier_id], layout: 8}
  sorted: {type: sort, in: dealt, key: [part_id, supplier_id, order_id descending, line_no]}
  latest: {type: dedup-sorted, in: sorted, key: [part_id, supplier_id]}
  merged: {type: merge, in: latest, key: [part_id, supplier_id]}
  result: {type: output-file, in: merged, path: "${OUT}"}
