# A sort, and then a running balance per supplier.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  by_date:
    type: sort
    in: items
    key: [supplier_id, received, order_id, line_no]
  balances:
    type: scan
    in: by_date
    key: supplier_id
    sorted-input: true
    format: record decimal("|") supplier_id; date("|") received; decimal("|") order_id, line_no; decimal("\n".2) owed; end
    transform: "out :: scan(in) = begin out.owed :: sum(in.price); out.* :: in.*; end;"
  result:
    type: output-file
    in: balances
    path: ${OUT}
