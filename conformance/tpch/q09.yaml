# Product type profit measure.
components:
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  supplier: {type: lookup-file, path: "${DATA}/supplier.dat", format: supplier.dml, key: s_suppkey}
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  partsupp: {type: input-file, path: "${DATA}/partsupp.dat", format: partsupp.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  green_offers:
    type: join
    in: [partsupp, part]
    select: ["", 'string_like(p_name, "%green%")']
    key: ps_partkey
    override-key: ["", p_partkey]
  green_items:
    type: join
    in: [lineitem, green_offers]
    key: [l_partkey, l_suppkey]
    override-key: ["", "{ps_partkey; ps_suppkey}"]
    format: record decimal("|") l_orderkey, s_nationkey; decimal("\n".4) amount; end
    transform: |
      out :: join(item, offer) = begin
        out.l_orderkey :: item.l_orderkey;
        out.s_nationkey :: lookup("supplier", item.l_suppkey).s_nationkey;
        out.amount :: item.l_extendedprice * (1 - item.l_discount) - offer.ps_supplycost * item.l_quantity;
      end;
  dated:
    type: join
    in: [orders, green_items]
    driving: 0
    key: o_orderkey
    override-key: ["", l_orderkey]
    format: record decimal("|") s_nationkey, o_year; decimal("\n".4) amount; end
    transform: |
      out :: join(order, item) = begin
        out.o_year :: date_year(order.o_orderdate);
        out.* :: item.*;
      end;
  profits:
    type: rollup
    in: dated
    key: [s_nationkey, o_year]
    format: record string("|") nation; decimal("|") o_year; decimal("\n".4) sum_profit; end
    transform: |
      out :: rollup(in) = begin
        out.nation :: lookup("nation", in.s_nationkey).n_name;
        out.o_year :: in.o_year;
        out.sum_profit :: sum(in.amount);
      end;
  sorted: {type: sort, in: profits, key: [nation, o_year descending]}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
