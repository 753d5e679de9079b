# Small-quantity-order revenue.
components:
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  items:
    type: join
    in: [lineitem, part]
    select: ["", 'p_brand == "Brand#23" and p_container == "MED BOX"']
    key: l_partkey
    override-key: ["", p_partkey]
  averages:
    type: rollup
    in: items
    key: l_partkey
    format: record decimal("|") l_partkey; decimal("\n") quantity; end
    transform: |
      out :: rollup(in) = begin
        out.l_partkey :: in.l_partkey;
        out.quantity :: avg(in.l_quantity);
      end;
  average: {type: lookup-file, in: averages, key: l_partkey}
  loss:
    type: rollup
    in: items
    select: l_quantity < 0.2 * lookup("average", l_partkey).quantity
    key: {}
    format: record decimal("\n".6) avg_yearly; end
    transform: "out :: rollup(in) = begin out.avg_yearly :: sum(in.l_extendedprice) / 7; end;"
  answer: {type: output-file, in: loss, path: "${OUT}"}
