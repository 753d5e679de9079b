fuse pairs by position, and an input that has run out gives NULL:
  files: {one: "a,1\nskip,0\nb,2\nc,3\n", two: "x,10\ny,20\n"}
  plan: |
    one: {type: input-file, path: one, format: pairs.dml}
    two: {type: input-file, path: two, format: pairs.dml}
    fused:
      type: fuse
      in: [one, two, one]
      select: [v > 0, "", ""]
      transform: |
        out :: select(a, b, c) = begin out :: c.k != "skip"; end;
        out :: fuse(a, b, c) = begin
          out.k :: string_concat(first_defined(a.k, "-"), first_defined(b.k, "-"), c.k);
          out.v :: next_in_sequence();
        end;
    dst: {type: output-file, in: fused, path: out}
  outputs: {out: "axa,1\nc-b,2\n--c,3\n"}

a failed fuse rejects each of its records:
  files: {one: "a,1\nb,2\nc,3\n", two: "x,0\ny,4\n"}
  plan: |
    one: {type: input-file, path: one, format: pairs.dml}
    two: {type: input-file, path: two, format: pairs.dml}
    fused: {type: fuse, in: [one, two], reject-threshold: never, transform: 'out :: fuse(a, b) = begin out.k :: a.k; out.v :: a.v / b.v; end;'}
    dst: {type: output-file, in: fused, path: out}
    bad0: {type: output-file, in: fused.reject0, path: bad0}
    bad1: {type: output-file, in: fused.reject1, path: bad1}
  outputs: {out: "b,0.5\n", bad0: "a,1\nc,3\n", bad1: "x,0\n"}

fuse pairs within each partition:
  mfs: {m: 2}
  files: {in: "a,1\nb,2\nc,3\nd,4\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    turns: {type: partition-by-round-robin, in: src, layout: 2}
    halves: {type: partition-by-round-robin, in: src, layout: 2, block-size: 2}
    fused: {type: fuse, in: [turns, halves], transform: 'out :: fuse(a, b) = begin out.k :: a.k; out.v :: b.v; end;'}
    dst: {type: output-file, in: fused, path: m/out}
  outputs: {m-0/out: "a,1\nc,2\n", m-1/out: "b,3\nd,4\n"}

fuse needs inputs of one depth:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src, layout: 2}
    fused: {type: fuse, in: [dealt, src]}
    dst: {type: trash, in: fused}
  wrong: [same number of partitions, input 1]

match-sorted pairs within each key, and NULL keys stay apart:
  files: {one: ",0\na,1\na,2\nc,3\n", two: ",5\na,10\nb,20\nc,30\nc,40\n"}
  plan: |
    one: {type: input-file, path: one, format: 'record string(",") k = NULL(""); decimal("\n") v; end'}
    two: {type: input-file, path: two, format: 'record string(",") id = NULL(""); decimal("\n") v; end'}
    matched:
      type: match-sorted
      in: [one, two]
      key: k
      override-key: ["", id]
      format: record decimal(",") a = NULL(""); decimal("\n") b = NULL(""); end
      transform: 'out :: match_sorted(x, y) = begin out.a :: x.v; out.b :: y.v; end;'
    dst: {type: output-file, in: matched, path: out}
  outputs: {out: "0,\n,5\n1,10\n2,\n,20\n3,30\n,40\n"}

match-sorted fails on disorder:
  files: {one: "a,1\n", two: "b,1\na,2\n"}
  plan: |
    one: {type: input-file, path: one, format: pairs.dml}
    two: {type: input-file, path: two, format: pairs.dml}
    matched: {type: match-sorted, in: [one, two], key: k}
    dst: {type: trash, in: matched}
  fails: [record 2 of, not sorted, sort input 1]

assign-keys goes on from the highest key, in the order of the natural keys:
  files: {in: "z,1\nb,2\nm,3\nz,4\na,5\nb,6\n", known: "b,7\nq,40\nb,9\nm,41\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    known: {type: input-file, path: known, format: 'record string(",") name; decimal("\n") id; end'}
    keyed:
      type: assign-keys
      in: [src, known]
      key: k
      override-key: ["", name]
      select: ["", name != "m"]
      surrogate-key: id
      format: record decimal(",") id; string(",") k; decimal("\n") v; end
    all: {type: output-file, in: keyed, path: out}
    old: {type: output-file, in: keyed.old, path: old}
    first: {type: output-file, in: keyed.first, path: first}
    new: {type: output-file, in: keyed.new, path: new}
  outputs:
    out: "42,a,5\n9,b,2\n9,b,6\n43,m,3\n44,z,1\n44,z,4\n"
    old: "9,b,2\n9,b,6\n"
    first: "42,a,5\n43,m,3\n44,z,1\n"
    new: "42,a,5\n43,m,3\n44,z,1\n44,z,4\n"

a known key that is not valid fails the job whatever the threshold:
  files: {in: "a,0\n", known: "b,1.0\na,1.5\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    known: {type: input-file, path: known, format: pairs.dml}
    keyed: {type: assign-keys, in: [src, known], key: k, surrogate-key: v, reject-threshold: never}
    dst: {type: trash, in: keyed}
  fails: [record 2 of, '"1.5" is not a whole number']
