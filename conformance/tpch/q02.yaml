# Minimum cost supplier.
components:
  region: {type: lookup-file, path: "${DATA}/region.dat", format: region.dml, key: r_regionkey}
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  part: {type: input-file, path: "${DATA}/part.dat", format: part.dml}
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  partsupp: {type: input-file, path: "${DATA}/partsupp.dat", format: partsupp.dml}
  part_offers:
    type: join
    in: [partsupp, part]
    select: ["", 'p_size == 15 and ends_with(p_type, "BRASS")']
    key: ps_partkey
    override-key: ["", p_partkey]
    format: record decimal("|") p_partkey, ps_suppkey; decimal("|".2) ps_supplycost; string("\n") p_mfgr; end
  offers:
    type: join
    in: [part_offers, supplier]
    select: ["", 'lookup("region", lookup("nation", s_nationkey).n_regionkey).r_name == "EUROPE"']
    key: ps_suppkey
    override-key: ["", s_suppkey]
    format: |
      record
        decimal("|") p_partkey;
        decimal("|".2) ps_supplycost, s_acctbal;
        string("|") p_mfgr, n_name, s_name, s_address, s_phone;
        string("\n") s_comment;
      end
    transform: |
      out :: join(offer, supplier) = begin
        out.n_name :: lookup("nation", supplier.s_nationkey).n_name;
        out.* :: offer.*;
        out.* :: supplier.*;
      end;
  least_costs:
    type: rollup
    in: offers
    key: p_partkey
    format: record decimal("|") p_partkey; decimal("\n".2) ps_supplycost; end
    transform: |
      out :: rollup(in) = begin
        out.ps_supplycost :: min(in.ps_supplycost);
        out.* :: in.*;
      end;
  cheapest:
    type: join
    in: [offers, least_costs]
    key: [p_partkey, ps_supplycost]
    format: |
      record
        decimal("|".2) s_acctbal;
        string("|") s_name, n_name;
        decimal("|") p_partkey;
        string("|") p_mfgr, s_address, s_phone;
        string("\n") s_comment;
      end
  sorted: {type: sort, in: cheapest, key: [s_acctbal descending, n_name, s_name, p_partkey]}
  top: {type: leading-records, in: sorted, records: 100}
  answer: {type: output-file, in: top, path: "${OUT}"}
