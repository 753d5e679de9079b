# Suppliers who kept orders waiting. An order has one supplier if the lowest and the highest are the same.
components:
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  deliveries:
    type: rollup
    in: lineitem
    key: l_orderkey
    format: record decimal("|") o_orderkey, lowest, highest, lowest_late = NULL, highest_late = NULL; decimal("\n") late_items; end
    transform: |
      out :: rollup(in) = begin
        let int late = in.l_receiptdate > in.l_commitdate;
        out.o_orderkey :: in.l_orderkey;
        out.lowest :: min(in.l_suppkey);
        out.highest :: max(in.l_suppkey);
        out.lowest_late :: min(in.l_suppkey, late);
        out.highest_late :: max(in.l_suppkey, late);
        out.late_items :: count(1, late);
      end;
  culprits:
    type: join
    in: [deliveries, supplier]
    select:
      - late_items > 0 and lowest_late == highest_late and lowest != highest
      - lookup("nation", s_nationkey).n_name == "SAUDI ARABIA"
    key: lowest_late
    override-key: ["", s_suppkey]
    format: record decimal("|") o_orderkey, late_items; string("\n") s_name; end
  finished:
    type: join
    in: [culprits, orders]
    select: ["", 'o_orderstatus == "F"']
    driving: 1
    key: o_orderkey
  waits:
    type: rollup
    in: finished
    key: s_name
    format: record string("|") s_name; decimal("\n") numwait; end
    transform: |
      out :: rollup(in) = begin
        out.s_name :: in.s_name;
        out.numwait :: sum(in.late_items);
      end;
  sorted: {type: sort, in: waits, key: [numwait descending, s_name]}
  top: {type: leading-records, in: sorted, records: 100}
  answer: {type: output-file, in: top, path: "${OUT}"}
