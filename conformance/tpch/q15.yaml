# Top supplier.
components:
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  revenues:
    type: rollup
    in: lineitem
    select: l_shipdate >= "1996-01-01" and l_shipdate < "1996-04-01"
    key: l_suppkey
    format: record decimal("|") s_suppkey; decimal("\n".4) total_revenue; end
    transform: |
      out :: rollup(in) = begin
        out.s_suppkey :: in.l_suppkey;
        out.total_revenue :: sum(in.l_extendedprice * (1 - in.l_discount));
      end;
  highest:
    type: rollup
    in: revenues
    key: {}
    format: record decimal("\n".4) total_revenue; end
    transform: "out :: rollup(in) = begin out.total_revenue :: max(in.total_revenue); end;"
  best: {type: join, in: [revenues, highest], driving: 0, key: total_revenue}
  suppliers:
    type: join
    in: [supplier, best]
    driving: 0
    key: s_suppkey
    format: record decimal("|") s_suppkey; string("|") s_name, s_address, s_phone; decimal("\n".4) total_revenue; end
  sorted: {type: sort, in: suppliers, key: s_suppkey}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
