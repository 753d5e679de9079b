keys in every spelling:
  files: {in: "b,10\na,9\nb ,-1\nc,9.0\nd,09\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    one: {type: sort, in: src, key: {v}}
    two: {type: sort, in: src, key: {k descending; v}}
    three: {type: sort, in: src, key: [k, v descending]}
    none: {type: sort, in: src, key: {}}
    a: {type: output-file, in: one, path: one}
    b: {type: output-file, in: two, path: two}
    c: {type: output-file, in: three, path: three}
    d: {type: output-file, in: none, path: none}
  outputs:
    one: "b ,-1\na,9\nc,9.0\nd,09\nb,10\n"
    two: "d,09\nc,9.0\nb ,-1\nb,10\na,9\n"
    three: "a,9\nb,10\nb ,-1\nc,9.0\nd,09\n"
    none: "b,10\na,9\nb ,-1\nc,9.0\nd,09\n"

order and uniqueness are by byte, in any locale:
  files: {in: "a-,1\na,2\nA,3\n1,4\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    sorted: {type: sort, in: src, key: k}
    unique: {type: dedup-sorted, in: sorted, key: k}
    dst: {type: output-file, in: unique, path: out}
  outputs: {out: "1,4\nA,3\na,2\na-,1\n"}

a bad key fails a sort:
  files: {in: "a,1\nb,two\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    sorted: {type: sort, in: src, key: v}
    dst: {type: trash, in: sorted}
  fails: ["sorted: record 2 of", '"two"']

a record is still known after a sort:
  files: {in: "b,1\nc,x\na,2\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    sorted: {type: sort, in: src, key: k}
    big: {type: filter-by-expression, in: sorted, select: v > 0}
    dst: {type: trash, in: big}
  fails: ["big: record 2 of"]

groups in any order may be sorted within:
  files: {in: "b,2\nb,1\na,9\na,3\nb,0\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    within: {type: sort-within-groups, in: src, major-key: k, minor-key: v, allow-unsorted: true}
    dst: {type: output-file, in: within, path: out}
  outputs: {out: "b,1\nb,2\na,3\na,9\nb,0\n"}

disorder is named:
  files: {in: "a,1\nc,2\nb,3\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    first: {type: dedup-sorted, in: src, key: k}
    dst: {type: trash, in: first}
  fails: ["first: record 3 of", '{k "b"} comes after {k "c"}']

check-order reports up to its limit:
  files: {in: "a,2\nb,1\nc,5\nd,4\ne,3\nf,2\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    check: {type: check-order, in: src, key: v, limit: 1}
    dst: {type: output-file, in: check, path: out}
  fails: ["check: record 4 of"]
  outputs:
    out: |
      check: record 2 of in: the input is not sorted on {v}: {v "1"} comes after {v "2"}
      check: record 4 of in: the input is not sorted on {v}: {v "4"} comes after {v "5"}

no records give empty outputs:
  files: {in: ""}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    sorted: {type: sort, in: src, key: k}
    last: {type: dedup-sorted, in: sorted, key: k, keep: last}
    both: {type: join, in: [last, src], key: k, join-type: full-outer, sorted-input: true}
    total: {type: rollup, in: both, key: {}, transform: "out :: rollup(in) = begin out.k :: \"n\"; out.v :: count(1); end;"}
    some: {type: sample, in: total, records: 3}
    dst: {type: output-file, in: some, path: out}
  outputs: {out: ""}

a sort that only leading-records reads gives the first of equal keys:
  plan: |
    many:
      type: create-data
      records: 3000
      format: record decimal(",") k; decimal("\n") n; end
      transform: "out :: create(index) = begin out.k :: index % 1000; out.n :: index; end;"
    sorted: {type: sort, in: many, key: k descending}
    top: {type: leading-records, in: sorted, records: 4}
    dst: {type: output-file, in: top, path: out}
  outputs: {out: "999,999\n999,1999\n999,2999\n998,998\n"}
