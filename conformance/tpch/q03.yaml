# Shipping priority.
components:
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  segment_orders:
    type: join
    in: [orders, customer]
    select: ['o_orderdate < "1995-03-15"', 'c_mktsegment == "BUILDING"']
    key: o_custkey
    override-key: ["", c_custkey]
  unshipped:
    type: join
    in: [lineitem, segment_orders]
    select: ['l_shipdate > "1995-03-15"', ""]
    key: l_orderkey
    override-key: ["", o_orderkey]
    format: |
      record
        decimal("|") l_orderkey;
        decimal("|".2) l_extendedprice, l_discount;
        date("|") o_orderdate;
        decimal("\n") o_shippriority;
      end
  revenues:
    type: rollup
    in: unshipped
    key: [l_orderkey, o_orderdate, o_shippriority]
    format: record decimal("|") l_orderkey; decimal("|".4) revenue; date("|") o_orderdate; decimal("\n") o_shippriority; end
    transform: |
      out :: rollup(in) = begin
        out.revenue :: sum(in.l_extendedprice * (1 - in.l_discount));
        out.* :: in.*;
      end;
  sorted: {type: sort, in: revenues, key: [revenue descending, o_orderdate, l_orderkey]}
  top: {type: leading-records, in: sorted, records: 10}
  answer: {type: output-file, in: top, path: "${OUT}"}
