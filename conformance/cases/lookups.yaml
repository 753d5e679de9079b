matches come in file order, and a key is its value whatever its storage:
  files: {t: "007ab  x\n  8cd  y\n7.0ab  z\n", in: "7,ab\n8,CD\n8.00,cd\n7.5,ab\n,ab\n"}
  plan: |
    t: {type: lookup-file, path: t, key: "{n; s}", format: 'record decimal(3) n; string(4) s; string("\n") tag; end'}
    src: {type: input-file, path: in, format: 'record decimal(",") n = NULL(""); string("\n") s; end'}
    found:
      type: reformat
      in: src
      format: record decimal(",") has, count; string(",") first = NULL("-"); string("\n") late = NULL("-"); end
      transform: |
        out :: reformat(in) = begin
          let string("") s = in.s;
          out.has :: lookup_match("t", in.n, in.s);
          out.count :: lookup_count("t", in.n, in.s);
          out.first :: lookup("t", in.n, in.s).tag;
          out.late :: lookup_local("t", in.n, s).tag;
        end;
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "1,2,x,x\n0,0,-,-\n1,1,y,y\n0,0,-,-\n0,0,-,-\n"}

a whole record is taken by a wildcard or a variable, and one lookup can give the key of another:
  files: {t: "a,1\nb,2\n", names: "1,one\n2,two\n", in: "b,0\nz,9\n"}
  plan: |
    t: {type: lookup-file, path: t, key: k, format: pairs.dml}
    names: {type: lookup-file, path: names, key: n, format: 'record decimal(",") n; string("\n") name; end'}
    src: {type: input-file, path: in, format: pairs.dml}
    found:
      type: reformat
      in: src
      format: record string(",") k; decimal(",") v, twice, known; string("\n") name = "none"; end
      transform: |
        out :: reformat(in) = begin
          let record string(",") k; decimal("\n") v; end r = lookup("t", in.k);
          out.* :1: lookup("t", in.k);
          out.* :2: in.*;
          out.twice :: first_defined(r.v * 2, -1);
          out.known :: is_defined(lookup("t", in.k));
          out.name :: lookup("names", lookup("t", in.k).v).name;
        end;
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "b,2,4,1,two\nz,9,-1,0,none\n"}

a key that fails rejects only the records whose rules reach it:
  files: {t: "1,one\n2,x\n", in: "go,1\nskip,bad\ngo,bad\nsum,2\nlate,2\ntry,bad\n"}
  plan: |
    t: {type: lookup-file, path: t, key: n, format: 'record decimal(",") n; string("\n") name; end'}
    numbers: {type: lookup-file, path: t, key: n, format: 'record decimal(",") n; decimal("\n") m; end'}
    src: {type: input-file, path: in, format: pairs.dml}
    found:
      type: reformat
      in: src
      reject-threshold: never
      format: record string("\n") name; end
      transform: |
        out :: reformat(in) = begin
          let int two = 2;
          two = 2;
          out.name :1: if (in.k == "go") lookup("t", in.v).name;
          out.name :2: if (in.k == "sum") (string("")) (lookup("numbers", in.v).m + 1);
          out.name :3: if (in.k == "late") (string("")) (lookup("numbers", two).m + 1);
          out.name :4: if (in.k == "try" && is_error(lookup("t", in.v).name)) "trapped";
          out.name :5: "skipped";
        end;
    dst: {type: output-file, in: found, path: out}
    why: {type: output-file, in: found.error, path: why}
  outputs:
    out: "one\nskipped\ntrapped\n"
    why: |
      found: record 3 of in: field v, value "bad": not a valid decimal("\n")
      found: record 4 of in: field m, value "x": not a valid decimal("\n")
      found: record 5 of in: field m, value "x": not a valid decimal("\n")

lookup_next walks on from a count or a lookup, and ranges go by key:
  files: {t: "c,1\na,2\nb,3\na,4\nd,5\n", in: "a,0\nc,0\nx,0\n"}
  plan: |
    t: {type: lookup-file, path: t, key: k, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    found:
      type: reformat
      in: src
      format: record string(",") all, second, past; string("\n") range; end
      transform: |
        out :: walk(n) = begin
          let string("") text = "";
          let int i = 0;
          for (i, i < n) text = string_concat(text, lookup_next("t").v);
          out :: text;
        end;
        out :: reformat(in) = begin
          let string("") all = walk(lookup_count("t", in.k));
          let string("") past = first_defined(lookup_next("t").k, "-");
          let decimal("") first = lookup("t", in.k).v;
          let string("") second = first_defined((string("")) lookup_next("t").v, "-");
          out.all :: all;
          out.past :: past;
          out.second :: second;
          out.range :: walk(lookup_range_count("t", in.k, "c"));
        end;
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "24,4,-,2431\n1,-,-,1\n,-,-,\n"}

a normalize counts in length and walks in normalize:
  files: {t: "a,1\nb,2\na,3\n", in: "a,0\nx,0\nb,0\na,0\n"}
  plan: |
    t: {type: lookup-file, path: t, key: k, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    each:
      type: normalize
      in: src
      transform: |
        out :: length(in) = begin out :: lookup_count("t", in.k); end;
        out :: normalize(in, index) = begin out :: lookup_next("t"); end;
    dst: {type: output-file, in: each, path: out}
  outputs: {out: "a,1\na,3\nb,2\na,1\na,3\n"}

a range takes the first parts of a key, also one that descends:
  files: {t: "a,1\nb,5\nb,2\nb,9\nc,3\n", in: "b,0\n"}
  plan: |
    t: {type: lookup-file, path: t, key: "{k; v descending}", format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    found:
      type: reformat
      in: src
      format: record decimal(",") whole, part, top; decimal("\n") reversed; end
      transform: |
        out :: reformat(in) = begin
          out.whole :: lookup_range_count("t", in.k, in.k);
          out.part :: lookup_range_count("t", in.k, 2, in.k, 8);
          out.top :: lookup_range("t", in.k, 2, in.k, 8).v;
          out.reversed :: lookup_range_count("t", in.k, 8, in.k, 2);
        end;
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "3,2,5,0\n"}

intervals may follow equal fields, be open, exclude an end, and overlap:
  files:
    rates: "gold,2030-02-01,,3\ngold,2030-01-01,2030-02-01,2\nbase,,2030-01-15,1\n"
    bands: "0,100,wide\n5,6,narrow\n-1,5,low\n"
    in: "gold,2030-01-31,5\ngold,2030-02-01,-1\ngold,2029-12-31,6.5\nbase,1999-01-01,100\nbase,2030-01-15,101\n"
  plan: |
    rates:
      type: lookup-file
      path: rates
      key: "{plan; from interval_bottom; to interval_top exclusive}"
      format: record string(",") plan; date(",") from = NULL(""); date(",") to = NULL(""); decimal("\n") rate; end
    bands: {type: lookup-file, path: bands, key: "{lo interval_bottom; hi interval_top}", format: 'record decimal(",") lo, hi; string("\n") band; end'}
    src: {type: input-file, path: in, format: 'record string(",") plan; date(",") day; decimal("\n") n; end'}
    found:
      type: reformat
      in: src
      format: record decimal(",") rate = NULL(""); string(",") band = NULL(""); decimal("\n") bands; end
      transform: |
        out :: reformat(in) = begin
          out.rate :: lookup("rates", in.plan, in.day).rate;
          out.band :: lookup("bands", in.n).band;
          out.bands :: lookup_count("bands", in.n);
        end;
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "2,wide,3\n3,low,1\n,wide,1\n1,wide,1\n,,0\n"}

the first pattern that matches the whole value wins:
  files: {t: "0800\\d+,1\n0\\d+,2\n[[:alpha:]]+|112,3\n", in: "0800123,0\n0207,0\nx0800123,0\n112,0\n"}
  plan: |
    t: {type: lookup-file, path: t, key: k regex, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    found: {type: reformat, in: src, transform: 'out :: reformat(in) = begin out.k :: lookup_count("t", in.k); out.v :: first_defined(lookup("t", in.k).v, 0); end;'}
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "2,1\n1,2\n0,0\n1,3\n"}

a pattern that is not one is named:
  files: {t: "a)(b,1\n", in: "a,0\n"}
  plan: |
    t: {type: lookup-file, path: t, key: k regex, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    kept: {type: filter-by-expression, in: src, select: 'lookup_match("t", k)'}
    dst: {type: output-file, in: kept, path: out}
  fails: ["a)(b", not a regular expression]

a flow may feed both a lookup and its user:
  plan: |
    src: {type: create-data, records: 100, format: pairs.dml, transform: 'out :: create(index) = begin out.k :: "n"; out.v :: index + 1; end;'}
    total: {type: rollup, in: src, key: "{}", transform: 'out :: rollup(in) = begin out.k :: "n"; out.v :: sum(in.v); end;'}
    t: {type: lookup-file, in: total, key: k}
    each: {type: reformat, in: src, transform: 'out :: reformat(in) = begin out.k :: lookup("t", in.k).v; out.v :: in.v - next_in_sequence(); end;'}
    alike: {type: rollup, in: each, key: [k, v], format: 'record string(",") k; decimal(",") v; decimal("\n") n; end', transform: 'out :: rollup(in) = begin out.* :: in.*; out.n :: count(1); end;'}
    dst: {type: output-file, in: alike, path: out}
  outputs: {out: "5050,0,100\n"}

local forms find records however they were dealt, and a broadcast counts once:
  files: {t: "a,1\nb,2\nc,3\n", in: "c,0\nb,0\na,0\n"}
  plan: |
    rows: {type: input-file, path: t, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: rows, layout: 2}
    copied: {type: broadcast, in: rows, layout: 3}
    t: {type: lookup-file, in: dealt, key: k}
    copies: {type: lookup-file, in: copied, key: k}
    src: {type: input-file, path: in, format: pairs.dml}
    spread: {type: partition-by-round-robin, in: src, layout: 3}
    found: {type: reformat, in: spread, transform: 'out :: reformat(in) = begin out.k :: lookup_count_local("copies", in.k); out.v :: lookup_local("t", in.k).v; end;'}
    all: {type: concatenate, in: found}
    dst: {type: output-file, in: all, path: out}
  outputs: {out: "1,3\n1,2\n1,1\n"}

rules load files by name:
  files: {one: "a,1\nb,2\n", two: "a,3\na,4\n", in: "one,a\ntwo,a\nnone,a\none,z\n"}
  plan: |
    rows: {type: input-file, path: two, format: pairs.dml}
    saved: {type: output-file, in: rows, path: two.icff, key: k}
    t: {type: lookup-template, key: k, format: pairs.dml}
    src: {type: input-file, path: in, format: 'record string(",") file; string("\n") k; end', phase: 1}
    found:
      type: reformat
      in: src
      reject-threshold: never
      format: record decimal(",") n; decimal(",") v = NULL(""); decimal("\n") stored; end
      transform: |
        out :: reformat(in) = begin
          let lookup_identifier_type id = lookup_not_loaded();
          let lookup_identifier_type archive = lookup_load("${PLAN_DIR}/two.icff", "t");
          id = lookup_load("${PLAN_DIR}/" + in.file, NULL, "t");
          let int n = lookup_count(id, "t", in.k);
          let decimal("") v = lookup(id, "t", in.k).v;
          lookup_unload(id, "t");
          out.n :: n;
          out.v :: v;
          out.stored :: lookup_count(archive, "t", in.k);
        end;
    dst: {type: output-file, in: found, path: out}
    bad: {type: output-file, in: found.reject, path: bad}
  outputs: {out: "1,1,2\n2,3,2\n0,,0\n", bad: "none,a\n"}

an identifier that is not loaded is an error:
  files: {in: "a,1\n"}
  plan: |
    t: {type: lookup-template, key: k, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    kept: {type: filter-by-expression, in: src, select: 'lookup_match(0, "t", k)'}
    dst: {type: output-file, in: kept, path: out}
  fails: [record 1, call lookup_load first]

an ICFF gives the newest generation first by any key, and is scanned oldest first:
  mfs: {m: 3}
  files: {day1: "b,1\na,2\nb,3\n", day2: "c,1\nb,4\n", in: "b,1\nz,4\n"}
  plan: |
    day1: {type: input-file, path: day1, format: pairs.dml}
    first: {type: output-file, in: day1, path: h.icff, key: k, secondary-keys: v, append: true}
    dealt1: {type: partition-by-round-robin, in: day1}
    parts1: {type: output-file, in: dealt1, path: m/h.icff, key: k, secondary-keys: [v], append: true}
    day2: {type: input-file, path: day2, format: pairs.dml, phase: 1}
    second: {type: output-file, in: day2, path: h.icff, key: k, secondary-keys: v, append: true}
    dealt2: {type: partition-by-round-robin, in: day2}
    parts2: {type: output-file, in: dealt2, path: m/h.icff, key: k, secondary-keys: [v], append: true}
    by_k: {type: lookup-file, path: h.icff, key: k, format: pairs.dml}
    parts_by_k: {type: lookup-file, path: m/h.icff, key: k, format: pairs.dml}
    parts_by_v: {type: lookup-file, path: m/h.icff, key: v, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml, phase: 2}
    found:
      type: reformat
      in: src
      format: record string(",") serial, parts; string("\n") second; end
      transform: |
        out :: reformat(in) = begin
          let string("") parts = "";
          let int i = 0;
          let int n = lookup_count("parts_by_k", in.k);
          for (i, i < n) parts = string_concat(parts, lookup_next("parts_by_k").v);
          out.serial :: first_defined(lookup("by_k", in.k).v, 0);
          out.parts :: parts;
          out.second :: string_concat(lookup("parts_by_v", in.v).k, lookup_count("parts_by_v", in.v));
        end;
    dst: {type: output-file, in: found, path: out}
    scan: {type: input-file, path: h.icff, format: pairs.dml, phase: 2}
    all: {type: output-file, in: scan, path: all}
  outputs: {out: "4,413,c2\n0,,b1\n", all: "a,2\nb,1\nb,3\nb,4\nc,1\n"}

an append with another key is refused:
  files: {day: "a,1\n"}
  plan: |
    day: {type: input-file, path: day, format: pairs.dml}
    first: {type: output-file, in: day, path: h.icff, key: k}
    second: {type: output-file, in: day, path: h.icff, key: v, append: true, phase: 1}
  fails: [h.icff, "{k}", "{v}"]

a bad key in a lookup names its record:
  files: {t: "a,1\nb,x\n", in: "a,1\n"}
  plan: |
    t: {type: lookup-file, path: t, key: v, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    kept: {type: filter-by-expression, in: src, select: 'lookup_match("t", v)'}
    dst: {type: output-file, in: kept, path: out}
  fails: [record 2 of, not a valid]

an index never replaces a file of something else:
  files: {t: "a,1\n"}
  plan: |
    t: {type: lookup-file, path: t, key: k, format: pairs.dml, index: "${PLAN_DIR}/t"}
  fails: [holds something else]
  outputs: {t: "a,1\n"}

mistakes in calls are found before the job runs:
  plan: |
    rates: {type: lookup-file, path: t, key: k, format: pairs.dml}
    src: {type: input-file, path: in, format: pairs.dml}
    a: {type: filter-by-expression, in: src, select: 'lookup_match("rats", k)'}
    b: {type: filter-by-expression, in: src, select: 'lookup_match("rates", k, v)'}
    c: {type: filter-by-expression, in: src, select: 'lookup_match("src", k)'}
    d: {type: filter-by-expression, in: src, select: 'lookup("rates", k).w > 0'}
    e: {type: filter-by-expression, in: src, select: 'lookup_match(k, k)'}
  wrong: ["'rates'", a value for each part, is not a lookup-file, "'w'", label in quotes]

an interval may be of EBCDIC text:
  files: {t: "\xc1\xc6\xf1\xd1\xd9\xf2", in: "B,0\nH,0\nK,0\n"}
  plan: |
    t: {type: lookup-file, path: t, key: "{lo interval_bottom; hi interval_top}", format: 'ebcdic record string(1) lo, hi; decimal(1) n; end'}
    src: {type: input-file, path: in, format: pairs.dml}
    found: {type: reformat, in: src, transform: 'out :: reformat(in) = begin out.k :: in.k; out.v :: first_defined(lookup("t", in.k).n, 0); end;'}
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "B,1\nH,0\nK,2\n"}
