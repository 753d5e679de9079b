# Potential part promotion.
components:
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  partsupp: {type: input-file, path: "${DATA}/partsupp.dat", format: partsupp.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  forest_stock:
    type: join
    in: [partsupp, part]
    select: ["", 'starts_with(p_name, "forest")']
    key: ps_partkey
    override-key: ["", p_partkey]
  shipments:
    type: join
    in: [lineitem, forest_stock]
    select: ['l_shipdate >= "1994-01-01" and l_shipdate < "1995-01-01"', ""]
    key: [l_partkey, l_suppkey]
    override-key: ["", "{ps_partkey; ps_suppkey}"]
    format: record decimal("|") ps_partkey, ps_suppkey, ps_availqty; decimal("\n") l_quantity; end
  shipped:
    type: rollup
    in: shipments
    key: [ps_partkey, ps_suppkey, ps_availqty]
    transform: |
      out :: rollup(in) = begin
        out.l_quantity :: sum(in.l_quantity);
        out.* :: in.*;
      end;
  overstocked:
    type: join
    in: [supplier, shipped]
    select: ['lookup("nation", s_nationkey).n_name == "CANADA"', ps_availqty > 0.5 * l_quantity]
    dedup: [false, true]
    key: s_suppkey
    override-key: ["", ps_suppkey]
    format: record string("|") s_name; string("\n") s_address; end
  sorted: {type: sort, in: overstocked, key: s_name}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
