# Whole records, on a key of four fields.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  sorted:
    type: sort
    in: items
    key: [received descending, supplier_id, order_id, line_no]
  result:
    type: output-file
    in: sorted
    path: ${OUT}
