# The expected partitions come from a separate model of the hash. Stored multifiles depend on them: never change them.
the partition hash is pinned, and depends on values alone:
  files:
    in: "a,0\na ,007.0\n,-300\naccount-0001,12.50\na key of more than sixteen bytes,100000000000000000000\n"
    binary: "a  \x07\0\0\0"
  plan: |
    src: {type: input-file, path: in, format: 'record string(",") k = NULL(""); decimal("\n") v; end'}
    other: {type: input-file, path: binary, format: 'record string(3) k; little endian integer(4) v; end'}
    one: {type: partition-by-key, in: src, key: [k, v descending], layout: 10000}
    two: {type: partition-by-key, in: other, key: [k, v], layout: 10000}
    a: {type: reformat, in: one, format: &n 'record decimal("\n") p; end', transform: &t 'out :: reformat(in) = begin out.p :: this_partition(); end;'}
    b: {type: reformat, in: two, format: *n, transform: *t}
    all: {type: concatenate, in: [a, b]}
    dst: {type: output-file, in: all, path: out}
  outputs: {out: "244\n2285\n3866\n7393\n9496\n3866\n"}

a layout comes from the multifile downstream, and each partition counts on its own:
  mfs: {m: 2}
  files: {in: "a,0\nb,0\nc,0\nd,0\ne,0\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src}
    numbered:
      type: reformat
      in: dealt
      transform: |
        let string("") seen = "";
        out :: reformat(in) = begin
          seen = string_concat(seen, in.k);
          out.k :: seen;
          out.v :: next_in_sequence() * number_of_partitions() + this_partition();
        end;
    kept: {type: intermediate-file, in: numbered, path: m/sub/x}
    all: {type: interleave, in: kept}
    dst: {type: output-file, in: all, path: out}
  outputs:
    m-0/sub/x: "a,2\nac,4\nace,6\n"
    m-1/sub/x: "b,3\nbd,5\n"
    out: "a,2\nb,3\nac,4\nbd,5\nace,6\n"

dealing to separate flows:
  files: {in: "a,1\nb,2\nc,3\nd,0\ne,x\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-expression, in: src, expression: v / 1.5, count: 2, reject-threshold: never}
    both: {type: broadcast, in: dealt.out1, count: 2}
    twice: {type: concatenate, in: [both.out0, both.out1]}
    a: {type: output-file, in: dealt.out0, path: low}
    b: {type: output-file, in: twice, path: high}
    c: {type: output-file, in: dealt.error, path: errors}
  outputs:
    low: "a,1\nd,0\n"
    high: "b,2\nb,2\n"
    errors: |
      dealt: record 3 of in: value 2: the partition number must be from 0 to 1
      dealt: record 5 of in: field v, value "x": not a valid decimal("\n")

splitters and percentages from lists and flows:
  mfs: {m: 3}
  files: {in: "a,5\nb,1\nc,6\nd,2\ne,4\nf,3\n", shares: "1\n2.0\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    cuts: {type: find-splitters, in: src, key: v, partitions: 3}
    found: {type: partition-by-range, in: src, key: v, splitters: cuts}
    given: {type: partition-by-range, in: src, key: [v descending, k], splitters: [[5, a]]}
    shares: {type: input-file, path: shares, format: 'record decimal("\n") share; end'}
    shared: {type: partition-by-percentage, in: src, percentages: shares}
    a: {type: output-file, in: found, path: m/found}
    b: {type: output-file, in: given, path: m/given}
    c: {type: output-file, in: shared, path: m/shared}
  outputs:
    m-0/found: "b,1\nd,2\n"
    m-1/found: "e,4\nf,3\n"
    m-2/found: "a,5\nc,6\n"
    m-0/given: "a,5\nc,6\n"
    m-2/given: ""
    m-0/shared: "a,5\n"
    m-1/shared: "b,1\nc,6\n"

components that work on each partition alone:
  files: {p0: "a,2\na,1\nb,3\n", p1: "b,5\nb,4\n", p2: "a,6\n"}
  plan: |
    src: {type: input-file, path: "p?", format: pairs.dml, partitioned: true}
    mixed: {type: partition-by-expression, in: src, expression: this_partition()}
    check: {type: check-order, in: mixed, key: k}
    within: {type: sort-within-groups, in: mixed, major-key: k, minor-key: v}
    own: {type: rollup, in: src, key: k, per-partition: true, sorted-input: true, transform: &sum 'out :: rollup(in) = begin out.k :: in.k; out.v :: sum(in.v); end;'}
    each: {type: rollup, in: src, key: {}, per-partition: true, transform: *sum}
    runs: {type: rollup, in: mixed, transform: 'out :: key_change(a, b) = begin out :: a.k != b.k; end; out :: rollup(in) = begin out.k :: in.k; out.v :: count(1); end;'}
    first: {type: dedup-sorted, in: src, key: k}
    firsts: {type: merge, in: first, key: k}
    all: {type: concatenate, in: [within, own, each, runs, firsts]}
    dst: {type: output-file, in: all, path: out}
  outputs:
    out: "a,1\na,2\nb,3\nb,4\nb,5\na,6\na,3\nb,3\nb,9\na,6\nb,6\nb,9\na,6\na,2\nb,1\nb,2\na,1\na,2\nb,3\n"

a merge of mostly empty partitions, and of none:
  files: {in: "b,2\na,1\n", none: ""}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    none: {type: input-file, path: none, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src, layout: 8}
    empty: {type: partition-by-range, in: none, key: k, layout: 8}
    one: {type: merge, in: dealt, key: v}
    two: {type: merge, in: empty, key: v}
    a: {type: output-file, in: one, path: one}
    b: {type: output-file, in: two, path: two}
  outputs: {one: "a,1\nb,2\n", two: ""}

a merge names the partition that is not sorted:
  files: {p0: "a,1\n", p1: "b,1\nc,1\na,1\n"}
  plan: |
    src: {type: input-file, path: "p?", format: pairs.dml, partitioned: true}
    all: {type: merge, in: src, key: k}
    dst: {type: output-file, in: all, path: out}
  fails: [record 3 of, "partition 1 of the input is not sorted on {k}"]
  absent: [out]

an exchange leaves a bad key to the component that rejects it:
  files: {p0: "a,1\nb,x\nc,2\n", p1: "d,1\n"}
  plan: |
    src: {type: input-file, path: "p?", format: pairs.dml, partitioned: true}
    once: {type: dedup-sorted, in: src, key: v, reject-threshold: never}
    all: {type: gather, in: [once, once.reject]}
    dst: {type: output-file, in: all, path: out}
  any-order: {out: "a,1\nc,2\nb,x\n"}

an append starts on a line of its own:
  files: {in: "b,2\n", out: "a,1"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    old: {type: output-file, in: src, path: out, append: true}
    new: {type: output-file, in: src, path: new, append: true}
  outputs: {out: "a,1\nb,2\n", new: "b,2\n"}

layouts that do not fit are plan errors:
  mfs: {m: 2}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: broadcast, in: src, layout: 3}
    open: {type: partition-by-key, in: src, key: k}
    cuts: {type: partition-by-range, in: src, key: v, layout: 3, splitters: [2, 1]}
    shares: {type: partition-by-percentage, in: src, layout: 3, percentages: [60, 60]}
    a: {type: output-file, in: dealt, path: out}
    b: {type: output-file, in: dealt, path: m/x}
    c: {type: trash, in: [dealt, src]}
    d: {type: trash, in: open}
  wrong:
    - gather, concatenate, interleave or merge
    - has 2 partitions, but its flow has 3
    - "'src' has 1 partitions and 'dealt' has 3"
    - nothing here says how many partitions
    - up to 2 splitters, in the order of {v}
    - add up to 100
