# Promotion effect.
components:
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  sales:
    type: join
    in: [lineitem, part]
    select: ['l_shipdate >= "1995-09-01" and l_shipdate < "1995-10-01"', ""]
    key: l_partkey
    override-key: ["", p_partkey]
    format: record decimal("|".2) l_extendedprice, l_discount; string("\n") p_type; end
  share:
    type: rollup
    in: sales
    key: {}
    format: record decimal("\n".6) promo_revenue; end
    transform: |
      out :: rollup(in) = begin
        let decimal("") revenue = in.l_extendedprice * (1 - in.l_discount);
        out.promo_revenue :: 100 * sum(if (starts_with(in.p_type, "PROMO")) revenue else 0) / sum(revenue);
      end;
  answer: {type: output-file, in: share, path: "${OUT}"}
