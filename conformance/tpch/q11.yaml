# Important stock identification.
components:
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  supplier: {type: input-file, path: "${DATA}/supplier.dat", format: supplier.dml}
  partsupp: {type: input-file, path: "${DATA}/partsupp.dat", format: partsupp.dml}
  german_stock:
    type: join
    in: [partsupp, supplier]
    select: ["", 'lookup("nation", s_nationkey).n_name == "GERMANY"']
    key: ps_suppkey
    override-key: ["", s_suppkey]
  values:
    type: rollup
    in: german_stock
    key: ps_partkey
    format: record decimal("|") ps_partkey; decimal("\n".2) value; end
    transform: |
      out :: rollup(in) = begin
        out.ps_partkey :: in.ps_partkey;
        out.value :: sum(in.ps_supplycost * in.ps_availqty);
      end;
  all_parts:
    type: rollup
    in: values
    key: {}
    format: record decimal("\n".2) value; end
    transform: "out :: rollup(in) = begin out.value :: sum(in.value); end;"
  total: {type: lookup-file, in: all_parts, key: {}}
  important:
    type: filter-by-expression
    in: values
    select: value > lookup("total").value * 0.0001
  sorted: {type: sort, in: important, key: [value descending, ps_partkey]}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
