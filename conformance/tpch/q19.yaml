# Discounted revenue.
components:
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  sales:
    type: join
    in: [lineitem, part]
    select:
      - l_shipinstruct == "DELIVER IN PERSON" and l_shipmode member [vector "AIR", "AIR REG"]
      - p_size >= 1 and p_brand member [vector "Brand#12", "Brand#23", "Brand#34"]
    key: l_partkey
    override-key: ["", p_partkey]
    format: |
      record
        decimal("|") l_quantity, p_size;
        decimal("|".2) l_extendedprice, l_discount;
        string("|") p_brand;
        string("\n") p_container;
      end
  total:
    type: rollup
    in: sales
    select: >
      p_brand == "Brand#12" and p_size <= 5 and l_quantity >= 1 and l_quantity <= 11
        and p_container member [vector "SM CASE", "SM BOX", "SM PACK", "SM PKG"]
      or p_brand == "Brand#23" and p_size <= 10 and l_quantity >= 10 and l_quantity <= 20
        and p_container member [vector "MED BAG", "MED BOX", "MED PKG", "MED PACK"]
      or p_brand == "Brand#34" and p_size <= 15 and l_quantity >= 20 and l_quantity <= 30
        and p_container member [vector "LG CASE", "LG BOX", "LG PACK", "LG PKG"]
    key: {}
    format: record decimal("\n".4) revenue; end
    transform: "out :: rollup(in) = begin out.revenue :: sum(in.l_extendedprice * (1 - in.l_discount)); end;"
  answer: {type: output-file, in: total, path: "${OUT}"}
