# Parts and supplier relationship.
components:
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  partsupp: {type: input-file, path: "${DATA}/partsupp.dat", format: partsupp.dml}
  criticised: {type: filter-by-expression, in: supplier, select: 'string_like(s_comment, "%Customer%Complaints%")'}
  complaints: {type: lookup-file, in: criticised, key: s_suppkey}
  offers:
    type: join
    in: [partsupp, part]
    select:
      - not lookup_match("complaints", ps_suppkey)
      - >
        p_brand != "Brand#45" and not starts_with(p_type, "MEDIUM POLISHED")
        and p_size member [vector 49, 14, 23, 45, 19, 3, 36, 9]
    key: ps_partkey
    override-key: ["", p_partkey]
    format: record string("|") p_brand, p_type; decimal("|") p_size; decimal("\n") ps_suppkey; end
  distinct_offers:
    type: rollup
    in: offers
    key: [p_brand, p_type, p_size, ps_suppkey]
    transform: "out :: rollup(in) = begin out.* :: in.*; end;"
  counts:
    type: rollup
    in: distinct_offers
    key: [p_brand, p_type, p_size]
    format: record string("|") p_brand, p_type; decimal("|") p_size; decimal("\n") supplier_cnt; end
    transform: |
      out :: rollup(in) = begin
        out.supplier_cnt :: count(1);
        out.* :: in.*;
      end;
  sorted: {type: sort, in: counts, key: [supplier_cnt descending, p_brand, p_type, p_size]}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
