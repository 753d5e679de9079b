keys match by value, whatever their storage:
  files: {l: "007ab  \n  8cd  \n", r: "7.0,ab,x\n8,CD,y\n"}
  plan: |
    l: {type: input-file, path: l, format: 'record decimal(3) n; string(4) s; string(1) newline; end'}
    r: {type: input-file, path: r, format: 'record decimal(",") m; string(",") s; string("\n") tag; end'}
    both: {type: join, in: [l, r], override-key: ["{n; s}", [m, s]], format: 'record decimal(3) n; string("\n") tag; end'}
    dst: {type: output-file, in: both, path: out}
    l_only: {type: output-file, in: both.unused0, path: l_only}
    r_only: {type: output-file, in: both.unused1, path: r_only}
  outputs: {out: "007x\n", l_only: "  8cd  \n", r_only: "8,CD,y\n"}

a failed transform rejects each side, and names the one to blame:
  files: {l: "a,1\nb,2\n", r: "z,0\nb,x\na,3\n"}
  plan: |
    l: {type: input-file, path: l, format: pairs.dml}
    r: {type: input-file, path: r, format: pairs.dml}
    both: {type: join, in: [l, r], key: k, select: ["", k != "z"], reject-threshold: never, transform: "out :: join(in0, in1) = begin out.k :: in0.k; out.v :: in0.v + in1.v; end;"}
    dst: {type: output-file, in: both, path: out}
    bad0: {type: output-file, in: both.reject0, path: bad0}
    bad1: {type: output-file, in: both.reject1, path: bad1}
    why: {type: output-file, in: both.error, path: why}
    unused: {type: output-file, in: both.unused1, path: unused}
  outputs:
    out: "a,4\n"
    bad0: "b,2\n"
    bad1: "b,x\n"
    why: "both: record 2 of r: field v, value \"x\": not a valid decimal(\"\\n\")\n"
    unused: ""

an absent side leaves a field without a value:
  files: {l: "a,1\n", r: ""}
  plan: |
    l: {type: input-file, path: l, format: pairs.dml}
    r: {type: input-file, path: r, format: pairs.dml}
    both: {type: join, in: [l, r], key: k, join-type: left, transform: "out :: join(in0, in1) = begin out.k :: in0.k; out.v :: in1.v; end;"}
    dst: {type: trash, in: both}
  fails: ["both: record 1 of", "field v, value NULL"]

a flow that splits and rejoins:
  files: {in: "a,1\nb,2\nc,3\nd,4\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    total: {type: rollup, in: src, key: {}, transform: "out :: rollup(in) = begin out.k :: \"\"; out.v :: sum(in.v); end;"}
    shares: {type: join, in: [src, total], key: {}, maintain-order: true, transform: "out :: join(in0, in1) = begin out.k :: in0.k; out.v :: in0.v / in1.v; end;"}
    dst: {type: output-file, in: shares, path: out}
  outputs: {out: "a,0.1\nb,0.2\nc,0.3\nd,0.4\n"}

maintain-order numbers records in the driving order, also when it spills:
  files: {l: "d,0\nb,0\ne,0\na,0\nb,0\nc,0\nf,0\n", r: "a,1\nb,1\nc,1\nd,1\ne,1\n"}
  plan: |
    l: {type: input-file, path: l, format: pairs.dml}
    r: {type: input-file, path: r, format: pairs.dml}
    keys: {type: rollup, in: r, key: k, transform: "out :: rollup(in) = begin out.* :: in.*; end;"}
    both: {type: join, in: [l, keys], key: k, maintain-order: true, transform: "out :: join(in0, in1) = begin out.k :: in1.k; out.v :: next_in_sequence(); end;"}
    dst: {type: output-file, in: both, path: out}
  outputs: {out: "d,1\nb,2\ne,3\na,4\nb,5\nc,6\n"}

sorted-input is checked:
  files: {l: "a,1\n", r: "b,1\na,1\n"}
  plan: |
    l: {type: input-file, path: l, format: pairs.dml}
    r: {type: input-file, path: r, format: pairs.dml}
    both: {type: join, in: [l, r], key: k, sorted-input: true}
    dst: {type: trash, in: both}
  fails: ["both: record 2 of", sort input 1 first]

dedup keeps every record whose key is NULL, since those do not match each other:
  files: {a: "x,1\n", b: ",2\n,3\nx,4\nx,5\n"}
  plan: |
    a: {type: input-file, path: a, format: &rows 'record string(",") k = NULL(""); decimal("\n") v; end'}
    b: {type: input-file, path: b, format: *rows}
    joined: {type: join, in: [a, b], key: k, join-type: right, dedup: [false, true], transform: "out :: join(in0, in1) = begin out.* :: in1.*; end;"}
    dst: {type: output-file, in: joined, path: out}
  any-order: {out: ",2\n,3\nx,4\n"}
