every aggregate:
  files: {in: "a,2\nb,\na,\na,4.5\nb ,\na,-1\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(",") k; decimal("\n") v = NULL(""); end'}
    all:
      type: rollup
      in: src
      key: k
      format: record string(",") k; decimal(",") n, known, big; decimal(",") s = NULL(""), lo = NULL(""), hi = NULL(""), f = NULL(""), l = NULL(""), p = NULL(""); decimal(",".3) mean = NULL(""); string("\n") c = "-"; end
      transform: |
        out :: rollup(in) = begin
          let decimal("") twice = in.v * 2;
          let decimal("") total = sum(twice);
          let decimal("") half = total / 2;
          out.k :: in.k; out.n :: count(1); out.known :: count(in.v); out.big :: count(1, in.v > 1);
          out.s :: half; out.lo :: min(in.v); out.hi :: max(in.v); out.f :: first(in.v); out.l :: last(in.v);
          out.p :: product(in.v); out.mean :: avg(in.v); out.c :: concatenation(in.v);
        end;
    dst: {type: output-file, in: all, path: out}
  any-order: {out: "a,4,3,2,5.5,-1,4.5,2,-1,-9,1.833,24.5-1\nb ,2,0,0,,,,,,,,-\n"}

a sum may pass 38 digits on the way:
  files: {in: "m,99999999999999999999999999999999999999\nm,99999999999999999999999999999999999999\nm,-99999999999999999999999999999999999999\nw,288230376151711743\nw,1\nw,0.25\nw,0.75\n"}
  plan: &sum |
    src: {type: input-file, path: in, format: pairs.dml}
    totals: {type: rollup, in: src, key: k, transform: "out :: rollup(in) = begin out.k :: in.k; out.v :: sum(in.v); end;"}
    dst: {type: output-file, in: totals, path: out}
  any-order: {out: "m,99999999999999999999999999999999999999\nw,288230376151711745\n"}

but not in the end:
  files: {in: "m,99999999999999999999999999999999999999\nm,1\n"}
  plan: *sum
  fails: [totals, '{k "m"}', overflow]

equal keys in different bytes are one group, shown as its last record has it:
  files: {in: "x,0\nx,-0\nx,1.0\nx,0.00\nx,+01\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    counts: {type: rollup, in: src, key: v, transform: "out :: rollup(in) = begin out.k :: count(1); out.v :: in.v; end;"}
    dst: {type: output-file, in: counts, path: out}
  any-order: {out: "3,0.00\n2,+01\n"}

an expanded rollup with selects, and rejects that leave their group alone:
  files:
    in: "a,1\nb,x\na,100\nc,2\na,2\na,y\nd,0\nc,3\n"
    t.xfr: |
      type temporary_type = record decimal("") now, before; string("") trail; end;
      out :: input_select(in) = begin out :: !is_valid(in.v) || in.v < 100; end;
      temp :: rollup(temp, in) = begin temp.trail :: temp.trail + "."; temp.now :: temp.now + in.v; temp.before :: temp.now; end;
      out :: finalize(temp, in) = begin out.k :: string_concat(in.k, temp.trail, temp.before, "/", in.v); out.v :: temp.now; end;
      out :: output_select(out) = begin out :: out.v > 0; end;
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    hashed: {type: rollup, in: src, key: k, transform: t.xfr, reject-threshold: never}
    sorted: {type: sort, in: src, key: k}
    runs: {type: rollup, in: sorted, key: k, sorted-input: true, transform: t.xfr, reject-threshold: never}
    a: {type: output-file, in: hashed, path: hashed}
    b: {type: output-file, in: runs, path: runs}
    bad: {type: output-file, in: hashed.reject, path: bad}
  any-order: {hashed: "a..1/2,3\nc..2/3,5\n"}
  outputs: {runs: "a..1/2,3\nc..2/3,5\n", bad: "b,x\na,y\n"}

key_change makes the groups, and globals see one record at a time:
  files:
    in: "H,0\nd,1\nd,2\nH,0\nH,0\nd,5\n"
    t.xfr: |
      let int seen = 0;
      type temporary_type = record decimal("") total; end;
      out :: key_change(previous, current) = begin out :: current.k == "H"; end;
      temp :: rollup(temp, in) = begin seen = seen + 1; temp.total :: temp.total + in.v; end;
      out :: finalize(temp, in) = begin out.k :: seen; out.v :: temp.total; end;
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    batches: {type: rollup, in: src, transform: t.xfr}
    dst: {type: output-file, in: batches, path: out}
  outputs: {out: "3,3\n4,0\n6,5\n"}

sorted-input is checked:
  files: {in: "b,1\na,1\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    running: {type: scan, in: src, key: k, sorted-input: true, transform: "out :: scan(in) = begin out.* :: in.*; end;"}
    dst: {type: trash, in: running}
  fails: ["running: record 2", not sorted]

reals are summed and grouped:
  files: {in: "a,0.5\nb,0.25\nc,0.5\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    binary: {type: reformat, in: src, format: 'record string(",") k; real(8) v; end'}
    totals: {type: rollup, in: binary, key: v, format: pairs.dml, transform: "out :: rollup(in) = begin out.k :: max(in.k); out.v :: sum(in.v) + min(in.v); end;"}
    dst: {type: output-file, in: totals, path: out}
  any-order: {out: "c,1.5\nb,0.5\n"}

rejects keep the order of the records when the groups outgrow their table:
  files:
    in: "a,1\nb,2\nc,3\nd,4\ne,6\nf,12\nm,0\nz,x\na,y\nn,z\n"
    t.xfr: |
      type temporary_type = record decimal("") total; end;
      temp :: rollup(temp, in) = begin temp.total :: temp.total + in.v; end;
      out :: finalize(temp, in) = begin out.k :: in.k; out.v :: 12 / temp.total; end;
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    groups: {type: rollup, in: src, key: k, transform: t.xfr, reject-threshold: never}
    dst: {type: output-file, in: groups, path: out}
    bad: {type: output-file, in: groups.reject, path: bad}
  any-order: {out: "a,12\nb,6\nc,4\nd,3\ne,2\nf,1\n"}
  outputs: {bad: "z,x\na,y\nn,z\nm,0\n"}

a ramp is judged in the order of the records when the groups outgrow their table:
  files:
    in: "a,1\nb,2\nc,3\nd,4\ne,6\nf,12\nz,x\nn,y\na,1\nb,1\nc,1\nd,2\n"
    t.xfr: |
      type temporary_type = record decimal("") total; end;
      temp :: scan(temp, in) = begin temp.total :: temp.total + in.v; end;
      out :: finalize(temp, in) = begin out.k :: in.k; out.v :: 12 / temp.total; end;
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    running: {type: scan, in: src, key: k, transform: t.xfr, reject-threshold: {limit: 0, ramp: 0.2}}
    dst: {type: output-file, in: running, path: out}
    bad: {type: output-file, in: running.reject, path: bad}
  fails: ["running: record 8 of", "reject 2"]
  outputs: {bad: "z,x\nn,y\n"}
