components:
  stock:
    type: input-table
    db: shop.dbc
    query: select article, quantity from stock order by article
    format: sale.dml
  shown:
    type: output-file
    in: stock
    path: "-"
