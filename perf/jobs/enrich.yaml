# An inner join that gives each item the fields of its order.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  orders:
    type: input-file
    path: ${DATA}/orders.dat
    format: orders.dml
  joined:
    type: join
    in: [items, orders]
    key: order_id
    format: |
      record
        decimal("|") order_id, line_no, customer_id;
        decimal("|".2) price;
        date("|") ordered, shipped;
        string("|") clerk, urgency;
        string("\n") remark;
      end
  result:
    type: output-file
    in: joined
    path: ${OUT}
