# National market share.
components:
  region: {type: lookup-file, path: "${DATA}/region.dat", format: region.dml, key: r_regionkey}
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  supplier: {type: lookup-file, path: "${DATA}/supplier.dat", format: supplier.dml, key: s_suppkey}
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  part_items:
    type: join
    in: [lineitem, part]
    select: ["", 'p_type == "ECONOMY ANODIZED STEEL"']
    key: l_partkey
    override-key: ["", p_partkey]
  american_orders:
    type: join
    in: [orders, customer]
    select:
      - o_orderdate >= "1995-01-01" and o_orderdate <= "1996-12-31"
      - lookup("region", lookup("nation", c_nationkey).n_regionkey).r_name == "AMERICA"
    key: o_custkey
    override-key: ["", c_custkey]
  market:
    type: join
    in: [part_items, american_orders]
    key: l_orderkey
    override-key: ["", o_orderkey]
    format: record decimal("|") o_year; decimal("|".4) volume; string("\n") nation; end
    transform: |
      out :: join(item, order) = begin
        out.o_year :: date_year(order.o_orderdate);
        out.volume :: item.l_extendedprice * (1 - item.l_discount);
        out.nation :: lookup("nation", lookup("supplier", item.l_suppkey).s_nationkey).n_name;
      end;
  shares:
    type: rollup
    in: market
    key: o_year
    format: record decimal("|") o_year; decimal("\n".6) mkt_share; end
    transform: |
      out :: rollup(in) = begin
        out.o_year :: in.o_year;
        out.mkt_share :: sum(if (in.nation == "BRAZIL") in.volume else 0) / sum(in.volume);
      end;
  sorted: {type: sort, in: shares, key: o_year}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
