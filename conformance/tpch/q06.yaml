# Forecasting revenue change.
components:
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  total:
    type: rollup
    in: lineitem
    select: >
      l_shipdate >= "1994-01-01" and l_shipdate < "1995-01-01"
      and l_discount >= 0.05 and l_discount <= 0.07 and l_quantity < 24
    key: {}
    format: record decimal("\n".4) revenue; end
    transform: "out :: rollup(in) = begin out.revenue :: sum(in.l_extendedprice * in.l_discount); end;"
  answer: {type: output-file, in: total, path: "${OUT}"}
