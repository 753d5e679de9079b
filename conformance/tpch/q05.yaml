# Local supplier volume.
components:
  region: {type: lookup-file, path: "${DATA}/region.dat", format: region.dml, key: r_regionkey}
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  asian_orders:
    type: join
    in: [orders, customer]
    select:
      - o_orderdate >= "1994-01-01" and o_orderdate < "1995-01-01"
      - lookup("region", lookup("nation", c_nationkey).n_regionkey).r_name == "ASIA"
    key: o_custkey
    override-key: ["", c_custkey]
    format: record decimal("|") o_orderkey; decimal("\n") c_nationkey; end
  asian_items:
    type: join
    in: [lineitem, asian_orders]
    key: l_orderkey
    override-key: ["", o_orderkey]
    format: record decimal("|".2) l_extendedprice, l_discount; decimal("|") l_suppkey; decimal("\n") c_nationkey; end
  local_items:
    type: join
    in: [asian_items, supplier]
    key: [l_suppkey, c_nationkey]
    override-key: ["", "{s_suppkey; s_nationkey}"]
  revenues:
    type: rollup
    in: local_items
    key: c_nationkey
    format: record string("|") n_name; decimal("\n".4) revenue; end
    transform: |
      out :: rollup(in) = begin
        out.n_name :: lookup("nation", in.c_nationkey).n_name;
        out.revenue :: sum(in.l_extendedprice * (1 - in.l_discount));
      end;
  sorted: {type: sort, in: revenues, key: [revenue descending, n_name]}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
