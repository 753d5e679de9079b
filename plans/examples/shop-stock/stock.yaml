components:
  sold:
    type: subscribe
    queue: sold
    subscriber: stock
    format: sale.dml
    every: [10000 records, 1s]
  stock:
    type: continuous-update-table
    in: sold
    db: shop.dbc
    sql: update stock set quantity = quantity - :quantity where article = :article
    reject-threshold: never
  unknown:
    type: output-file
    in: stock.reject
    path: unknown.dat
    append: true
  so-far:
    type: continuous-scan
    in: sold
    key: article
    state: sold-so-far.state
    transform: "out :: scan(in) = begin out.quantity :: sum(in.quantity); out.* :: in.*; end;"
  totals:
    type: output-file
    in: so-far
    path: sold-so-far.dat
    append: true
