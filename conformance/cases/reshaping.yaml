redefine-format rejects the input record that does not fit:
  files: {in: "a,1\nb\n\nc,x\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string("\n") line; end'}
    typed: {type: redefine-format, in: src, format: pairs.dml, reject-threshold: never}
    doubled: {type: reformat, in: typed, transform: 'out :: reformat(in) = begin out.k :: in.k; out.v :: in.v * 2; end;', reject-threshold: never}
    dst: {type: output-file, in: doubled, path: out}
    bad: {type: output-file, in: typed.reject, path: bad}
    why: {type: output-file, in: doubled.error, path: why}
  outputs: {out: "a,2\n", bad: "b\n", why: "doubled: record 4 of in: field v, value \"x\": not a valid decimal(\"\\n\")\n"}

redefine-format cuts and joins records, in each partition on its own:
  mfs: {m: 2}
  files: {in: "abABc;CD;dE;e;F;"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(2) s; end'}
    dealt: {type: partition-by-round-robin, in: src, layout: 2}
    words: {type: redefine-format, in: dealt, format: 'record string(";") word; end'}
    dst: {type: output-file, in: words, path: m/out, format: 'record string("\n") word; end'}
  outputs: {m-0/out: "abc\n\nde\n", m-1/out: "ABCDE\nF\n"}

bytes that are left over fail a redefine-format:
  files: {in: "abcd"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(2) s; end'}
    wider: {type: redefine-format, in: src, format: 'record string(3) s; end'}
    dst: {type: trash, in: wider}
  fails: [wider, 1 bytes that are not a whole record]

meta-pivot gives a record for each other field, or none:
  files: {in: "1,ab, 7,20240101\n2,,12,20240102\n3,c,xx,20240103\n4,too long a value, 1,20240104\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record decimal(",") id; string(",") s = NULL(""); decimal(2) n; string(1) comma; date("YYYYMMDD") day; string(1) newline; end'}
    long:
      type: meta-pivot
      in: src
      key: [id, comma]
      name-field: column
      reject-threshold: never
      format: record decimal(",") id; string(",") column; string(8) value = NULL("NULL"); string(1) newline; end
    dst: {type: output-file, in: long, path: out}
    bad: {type: output-file, in: long.reject, path: bad}
  outputs:
    out: "1,s,ab      \n1,n,7       \n1,day,20240101\n2,s,NULL    \n2,n,12      \n2,day,20240102\n"
    bad: "3,c,xx,20240103\n4,too long a value, 1,20240104\n"

aggregate is a rollup:
  files: {in: "a,1\nb,2\na,3\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    sums: {type: aggregate, in: src, key: k, transform: 'out :: aggregate(in) = begin out.k :: in.k; out.v :: sum(in.v); end;'}
    dst: {type: output-file, in: sums, path: out}
  any-order: {out: "a,4\nb,2\n"}

a closure matches nodes by value, and skips a NULL end:
  files: {in: ",1\n1,02\n2.0,3\n1,3\nx,4\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record decimal(",") boss = NULL(""); decimal("\n") id; end'}
    all: {type: transitive-closure, in: src, from: boss, to: id, reject-threshold: never}
    dst: {type: output-file, in: all, path: out}
    bad: {type: output-file, in: all.reject, path: bad}
  outputs: {out: "1,02\n1,3\n2.0,3\n", bad: "x,4\n"}

redefine-format and checksums take lines of several kinds:
  files: {in: "H|x\nD|1|2\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string("\n") line; end'}
    typed:
      type: redefine-format
      in: src
      format: record string("|") kind; if (kind == "H") string("\n") name; else record decimal("|") a; decimal("\n") b; end both; end
    copied: {type: reformat, in: typed, transform: 'out :: reformat(in) = begin out.* :: in.*; end;'}
    back: {type: redefine-format, in: copied, format: 'record string("\n") line; end'}
    a: {type: compute-checksum, in: src, ignore-order: true}
    b: {type: compute-checksum, in: copied, ignore-order: true}
    agree: {type: compare-checksums, in: [a, b]}
    dst: {type: output-file, in: back, path: out}
  outputs: {out: "H|x\nD|1|2\n"}
