# Order priority checking.
components:
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  late_items:
    type: join
    in: [lineitem, orders]
    select: [l_commitdate < l_receiptdate, 'o_orderdate >= "1993-07-01" and o_orderdate < "1993-10-01"']
    key: l_orderkey
    override-key: ["", o_orderkey]
    format: record decimal("|") o_orderkey; string("\n") o_orderpriority; end
  late_orders:
    type: rollup
    in: late_items
    key: [o_orderkey, o_orderpriority]
    transform: "out :: rollup(in) = begin out.* :: in.*; end;"
  counts:
    type: rollup
    in: late_orders
    key: o_orderpriority
    format: record string("|") o_orderpriority; decimal("\n") order_count; end
    transform: |
      out :: rollup(in) = begin
        out.order_count :: count(1);
        out.* :: in.*;
      end;
  sorted: {type: sort, in: counts, key: o_orderpriority}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
