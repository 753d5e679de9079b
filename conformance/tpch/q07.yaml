# Volume shipping.
components:
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  supplied:
    type: join
    in: [lineitem, supplier]
    select:
      - l_shipdate >= "1995-01-01" and l_shipdate <= "1996-12-31"
      - lookup("nation", s_nationkey).n_name member [vector "FRANCE", "GERMANY"]
    key: l_suppkey
    override-key: ["", s_suppkey]
    format: record decimal("|") l_orderkey, s_nationkey, l_year; decimal("\n".4) volume; end
    transform: |
      out :: join(item, supplier) = begin
        out.l_orderkey :: item.l_orderkey;
        out.s_nationkey :: supplier.s_nationkey;
        out.l_year :: date_year(item.l_shipdate);
        out.volume :: item.l_extendedprice * (1 - item.l_discount);
      end;
  ordered:
    type: join
    in: [orders, customer]
    select: ["", 'lookup("nation", c_nationkey).n_name member [vector "FRANCE", "GERMANY"]']
    key: o_custkey
    override-key: ["", c_custkey]
    format: record decimal("|") o_orderkey; decimal("\n") c_nationkey; end
  shipments:
    type: join
    in: [supplied, ordered]
    key: l_orderkey
    override-key: ["", o_orderkey]
    format: record decimal("|") s_nationkey, c_nationkey, l_year; decimal("\n".4) volume; end
  revenues:
    type: rollup
    in: shipments
    select: s_nationkey != c_nationkey
    key: [s_nationkey, c_nationkey, l_year]
    format: record string("|") supp_nation, cust_nation; decimal("|") l_year; decimal("\n".4) revenue; end
    transform: |
      out :: rollup(in) = begin
        out.supp_nation :: lookup("nation", in.s_nationkey).n_name;
        out.cust_nation :: lookup("nation", in.c_nationkey).n_name;
        out.l_year :: in.l_year;
        out.revenue :: sum(in.volume);
      end;
  sorted: {type: sort, in: revenues, key: [supp_nation, cust_nation, l_year]}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
