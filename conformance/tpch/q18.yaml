# Large volume customer.
components:
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  quantities:
    type: rollup
    in: lineitem
    key: l_orderkey
    format: record decimal("|") o_orderkey; decimal("\n") quantity; end
    transform: |
      out :: rollup(in) = begin
        out.o_orderkey :: in.l_orderkey;
        out.quantity :: sum(in.l_quantity);
      end;
  large_orders:
    type: join
    in: [orders, quantities]
    select: ["", quantity > 300]
    driving: 0
    key: o_orderkey
    format: record decimal("|") o_custkey, o_orderkey; date("|") o_orderdate; decimal("|".2) o_totalprice; decimal("\n") quantity; end
  customers:
    type: join
    in: [customer, large_orders]
    driving: 0
    key: c_custkey
    override-key: ["", o_custkey]
    format: |
      record
        string("|") c_name;
        decimal("|") c_custkey, o_orderkey;
        date("|") o_orderdate;
        decimal("|".2) o_totalprice;
        decimal("\n") quantity;
      end
  sorted: {type: sort, in: customers, key: [o_totalprice descending, o_orderdate, o_orderkey]}
  top: {type: leading-records, in: sorted, records: 100}
  answer: {type: output-file, in: top, path: "${OUT}"}
