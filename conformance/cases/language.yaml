a bad item is blamed on the input's vector:
  files: {in: "\x12\x3c\x1a\x3c"}
  plan: |
    src: {type: input-file, path: in, format: "record packed decimal(3)[2] amounts; end"}
    step:
      type: reformat
      in: src
      format: record decimal("\n") total; end
      transform: "out :: reformat(in) = begin out.total :: vector_sum(in.amounts); end;"
    dst: {type: output-file, in: step, path: out}
  fails: ["field amounts, value x'1a3c'"]

a bad packed digit or sign is rejected and never zero:
  files: {in: "\x12\x3c\x1a\x3c\x12\x3d\x12\x33\x40\x40\0\0\x12\x3f"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record packed decimal(3) n; end
    step:
      type: reformat
      in: src
      reject-threshold: never
      format: |
        record decimal("\n") n; end
    dst: {type: output-file, in: step, path: out}
    bad: {type: output-file, in: step.reject, path: bad}
  outputs: {out: "123\n-123\n123\n", bad: "\x1a\x3c\x12\x33\x40\x40\0\0"}

the message for a bad packed number shows its bytes:
  files: {in: "\x1a\x3c"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record packed decimal(3) n; end
    step:
      type: reformat
      in: src
      format: |
        record decimal("\n") n; end
    dst: {type: output-file, in: step, path: out}
  fails: ["field n", "x'1a3c'", "packed decimal(3"]

a blank zoned number is NULL only where declared:
  files: {in: "\x40\x40\x40\xf0\xf0\xf0\xf0\xf0\xf0\x40\x40\x40"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        ebcdic record unsigned decimal(3,2, zoned) a = NULL(""); unsigned decimal(3,2, zoned) b; end
    step:
      type: reformat
      in: src
      reject-threshold: never
      format: |
        record decimal(",".2) a = NULL("none"); decimal("\n".2) b; end
    dst: {type: output-file, in: step, path: out}
    bad: {type: output-file, in: step.reject, path: bad}
  outputs: {out: "none,0.00\n", bad: "\xf0\xf0\xf0\x40\x40\x40"}

overpunched and separate signs are read:
  files: {in: "12{J2312-+12\n12}A2312+-12\n12qq2300+-00\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record
          decimal(3, zoned) a; decimal(3,1, zoned, sign_leading) b;
          decimal(3, zoned, sign_separate) c; decimal(3, zoned, sign_separate, sign_leading) d; string(1) newline;
        end
    step:
      type: reformat
      in: src
      format: |
        record decimal(",") a, b, c; decimal("\n") d; end
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "120,-12.3,-12,12\n-120,12.3,12,-12\n-121,-12.3,0,0\n"}

mainframe numbers are written, and one that is too large is rejected:
  files: {in: "999\n1000\n-12\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal("\n") n; end
    step:
      type: reformat
      in: src
      reject-threshold: never
      format: |
        ebcdic record
          packed decimal(3) p; decimal(3, zoned) z; decimal(4, zoned, sign_separate, sign_leading) l;
          unsigned packed decimal(4) u; packed decimal(4, stripped) s; big endian integer(2,2) b; ibm real(4) f;
        end
      transform: |
        out :: reformat(in) = begin
          out.p :: in.n; out.z :: in.n; out.l :: in.n; out.u :: math_abs(in.n); out.s :: math_abs(in.n);
          out.b :: in.n / 100.0; out.f :: if (in.n < 0) -118.625 else 1;
        end;
    dst: {type: output-file, in: step, path: out}
    bad: {type: output-file, in: step.reject, path: bad}
  outputs: {out: "\x99\x9c\xf9\xf9\xc9\x4e\xf9\xf9\xf9\0\x99\x9f\x09\x99\x03\xe7\x41\x10\0\0\x01\x2d\xf0\xf1\xd2\x60\xf0\xf1\xf2\0\x01\x2f\0\x12\xff\xf4\xc2\x76\xa0\0", bad: "1000\n"}

packed keys group by value, whatever their sign nibble:
  files: {in: "\x0c\x0d\x0f\x1c\x1f"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record packed decimal(1) k; end
    step:
      type: rollup
      in: src
      key: k
      sorted-input: true
      format: pairs.dml
      transform: |
        out :: rollup(in) = begin out.k :: in.k; out.v :: count(1); end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "0,3\n1,2\n"}

character sets convert, with their delimiters:
  files: {in: "\x83\x81\x86\x51\x6b\xba\xad\xe9\0|\0\x83||\xf2\xf0\xf2\xf7\xf0\xf1"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record
          ebcdic string(",") a; ebcdic string(1) b; charset("IBM1047") string(1) c; unicode string("|") d;
          shift_jis string("|") e; ebcdic date("YYYYMM") f;
        end
    step:
      type: reformat
      in: src
      format: |
        record string("\n") s; end
      transform: |
        out :: reformat(in) = begin
          out.s :: string_concat(in.a, in.b, in.c, in.d, in.e, in.f, in.a < "A", in.b > "Z");
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "caf\xc3\xa9[[\xc3\xa9\xe3\x83\x9d20270110\n"}

a character that the output's set lacks is rejected:
  files: {in: "\xc3\xa9\n\xe2\x82\xac\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record string("\n") s; end
    step:
      type: reformat
      in: src
      reject-threshold: never
      format: |
        record iso_8859_1 string(2) a; big endian unicode string(2) b; end
      transform: |
        out :: reformat(in) = begin
          out.a :: in.s; out.b :: in.s;
        end;
    dst: {type: output-file, in: step, path: out}
    bad: {type: output-file, in: step.reject, path: bad}
  outputs: {out: "\xe9 \0\xe9\0 ", bad: "\xe2\x82\xac\n"}

text that is not of its character set fails the job:
  files: {in: "\x83\x20|"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record shift_jis string("|") s; end
    step:
      type: reformat
      in: src
      format: |
        record string("\n") s; end
    dst: {type: output-file, in: step, path: out}
  fails: ["offset 0", "not Shift_JIS text"]

lengths come from prefixes and from fields:
  files: {in: "\x02ab03xyz2cd\x0001q1e"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record string(unsigned char) a; string(decimal(2)) b; decimal(1) n; string(n) c; end
    step:
      type: reformat
      in: src
      transform: |
        out :: reformat(in) = begin
          out.a :: in.b; out.b :: in.a; out.n :: 3; out.c :: in.c;
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "\x03xyz 2ab3cd \x01q 03e  "}

vectors of each kind are read and written:
  files: {in: "2 1 2ab1x,p,q,;\r\n0 3 40;\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record
          decimal(1) n; decimal(2)[2] fixed; record string(1) c; end[n] counted;
          string(",")[decimal(1)] prefixed; string(",")[delimiter == ";"] ended; string(1) newline = "\n";
        end
    step:
      type: reformat
      in: src
      transform: |
        out :: reformat(in) = begin
          out.n :: length_of(in.ended) + 1;
          out.fixed :: for (i, i < 2) : in.fixed[1 - i] * 10;
          out.counted :: for (i, i <= length_of(in.ended)) : [record c if (i < in.n) in.counted[i].c else "-"];
          out.prefixed :: in.ended; out.ended :: vector_append(in.prefixed, "z");
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "32010ab-2p,q,x,z,;\n14030-0z,;\n"}

a vector that contradicts its count, type or delimiter is rejected:
  files: {in: "1\n2\n3\n4\n5\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal("\n") n; end
    step:
      type: reformat
      in: src
      reject-threshold: never
      format: |
        record decimal(1) n; decimal(1)[n] v; string(1)[delimiter == ";"] w; decimal(1)[2] f; string(1) newline; end
      transform: |
        out :: reformat(in) = begin
          out.n :: 1;
          out.v :: make_constant_vector(if (in.n == 2) 2 else 1, in.n);
          out.w :: [vector if (in.n == 3) ";" else if (in.n == 4) NULL else "a"];
          out.f :: make_constant_vector(if (in.n == 5) 1 else 2, 0);
        end;
    dst: {type: output-file, in: step, path: out}
    bad: {type: output-file, in: step.reject, path: bad}
  outputs: {out: "11a;00\n", bad: "2\n3\n4\n5\n"}

fields after a counted vector shift, unless it is padded to full size:
  files: {in: "1AAZ1BB  Y"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal(1) n; string(2)[n] v; string(1) t; decimal(1) m; string(2)[m] w; void((2 - m) * 2) unused; string(1) u; end
    step:
      type: reformat
      in: src
      format: |
        record string("\n") s; end
      transform: |
        out :: reformat(in) = begin
          out.s :: in.v[0] + in.t + in.w[0] + in.u;
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "AAZBBY\n"}

a count that is no number fails a file that has no lines:
  files: {in: "1ax"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal(1) n; string(1)[n] v; end
    step:
      type: reformat
      in: src
    dst: {type: output-file, in: step, path: out}
  fails: ["offset 2", "field n", "not a valid decimal"]

conditional fields are NULL where absent, and their rules are not run:
  files: {in: "H20270102\nD2 10 20\nD0\nT00003\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record
          string(1) kind;
          if (kind == "H") date("YYYYMMDD") day;
          else if (kind == "D") begin decimal(1) n; decimal(3)[n] amounts; end
          else decimal(5) rows;
          string(1) newline = "\n";
        end
    step:
      type: reformat
      in: src
      transform: |
        out :: reformat(in) = begin
          out.day :: in.day + 1; out.rows :: if (in.kind == "T") in.rows + 1 else force_error("not run");
          out.amounts :: for (i, i < in.n) : in.amounts[i] + is_null(in.day); out.* :: in.*;
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "H20270103\nD2 11 21\nD0\nT    4\n"}

a field that its condition calls for needs a value:
  files: {in: "H20270102\nT00003\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record
          string(1) kind;
          if (kind == "H") date("YYYYMMDD") day;
          else if (kind == "D") begin decimal(1) n; decimal(3)[n] amounts; end
          else decimal(5) rows;
          string(1) newline = "\n";
        end
    step:
      type: reformat
      in: src
      reject-threshold: never
      transform: |
        out :: reformat(in) = begin
          out.kind :: "H"; out.* :: in.*;
        end;
    dst: {type: output-file, in: step, path: out}
    bad: {type: output-file, in: step.reject, path: bad}
  outputs: {out: "H20270102\n", bad: "T00003\n"}

records whose branches each end a line are lines, and survive a sort:
  files: {in: "H|x\r\nD|b|2\nQ|?\nD|a|1\r\nD|c\n\nT|2"}
  plan: |
    src:
      type: input-file
      path: in
      reject-threshold: never
      format: |
        record
          string("|") kind;
          if (kind == "D") record string("|") k; decimal("\n") v; end detail;
          else if (kind == "H") string("\n") title;
          else if (kind == "T") decimal("\n") rows;
        end
    sorted: {type: sort, in: src, key: kind}
    big: {type: filter-by-expression, in: sorted, select: is_null(detail) || detail.v > 1}
    dst: {type: output-file, in: big, path: out}
    bad: {type: output-file, in: src.reject, path: bad}
  outputs: {out: "D|b|2\nH|x\nT|2\n", bad: "Q|?\nD|c\n"}

subrecords take rules and wildcards, and computed fields need no storage:
  files: {in: "1,Oslo,0150,x\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record string(",") id; record string(",") city; decimal(",") zip; end addr; string("\n") note; decimal("") twice() = addr.zip * 2; end
    step:
      type: reformat
      in: src
      format: |
        record
          record decimal("|") zip; string("|") city; string("|") land = "NO"; end home;
          record string(",") city; decimal(",") zip; end addr;
          record record decimal("|") n; end inner; string(1) mark = "*"; end extra;
          record string(1) a = "a"; end unruled;
          decimal("\n") twice;
        end
      transform: |
        out :: reformat(in) = begin
          out.home.* :: in.addr.*; out.home.city :: string_upcase(in.addr.city);
          out.addr :: in.addr; out.extra.inner.n :: in.twice() + 1; out.* :: in.*;
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "150|OSLO|NO|Oslo,0150,301|*a300\n"}

a bad member is named by its path, and only when it is used:
  files: {in: "1,Oslo,oops,x\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record string(",") id; record string(",") city; decimal(",") zip; end addr; string("\n") note; decimal("") twice() = addr.zip * 2; end
    step:
      type: reformat
      in: src
      format: |
        record decimal("\n") n; end
      transform: |
        out :: reformat(in) = begin
          out.n :: if (in.addr.city == "Oslo" && !is_valid(in.addr)) in.addr.zip + 0;
        end;
    dst: {type: output-file, in: step, path: out}
  fails: ["field addr.zip", oops]

the members of a union lie over the same bytes:
  files: {in: "0042\nab  \n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record union string(4) raw; decimal(4) num; record string(1) a; string(1) b; end two; end u; string(1) newline; end
    step:
      type: reformat
      in: src
      format: |
        record string("\n") s; end
      transform: |
        out :: reformat(in) = begin
          out.s :: if (is_valid(in.u.num)) string_concat(in.u.num + 1) else in.u.two.b;
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "43\nb\n"}

a union is written from the member that has a rule:
  files: {in: "7\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal("\n") n; end
    step:
      type: reformat
      in: src
      format: |
        record union string(4) raw; decimal(4) num; record string(1) a; string(1) b; end two; end u; string(1) newline; end
      transform: |
        out :: reformat(in) = begin
          out.u.num :: in.n;
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "   7\n"}

recursive functions keep their own variables:
  files: {in: "10\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal("\n") n; end
    step:
      type: reformat
      in: src
      format: |
        record string("\n") s; end
      transform: |
        r :: factorial(n) = begin r :: if (n <= 1) 1 else n * factorial(n - 1); end;
        int r :: fibonacci(int n) = begin
          let int before = if (n < 2) n else fibonacci(n - 1);
          r :: if (n < 2) n else fibonacci(n - 2) + before;
        end;
        r :: even(n) = begin r :: if (n == 0) "even" else odd(n - 1); end;
        r :: odd(n) = begin r :: if (n == 0) "odd" else even(n - 1); end;
        r :: endless(n) = begin r :: endless(n + 1) + 1; end;
        out :: reformat(in) = begin
          out.s :: printf("%d %d %s %d", factorial(25), fibonacci(in.n), even(in.n + 1), is_error(endless(0)));
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "15511210043330985984000000 55 odd 1\n"}

variables hold vectors and records, and blocks can be left:
  files: {in: "b\na\nb\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record string("\n") s; end
    step:
      type: reformat
      in: src
      format: pairs.dml
      transform: |
        type tally_t = record string("") k; int n; end;
        constant string("")[2] NAMES = [vector "a", "b"];
        let tally_t[int] tallies;
        tally_t t :: fresh(k) = begin t.k :: k; t.n :: 0; end;
        r :: pair(k, v) = begin r.k :: k; r.v :: v; end;
        out :: reformat(in) = begin
          let int i;
          let union string(2) text; decimal(2) number; end u;
          let decimal("")[length_of(NAMES)] marks;
          begin block search
            for (i, i < length_of(tallies)) begin
              if (tallies[i].k == in.s) exit search;
              marks[i] = 100;
            end
            tallies = vector_append(tallies, fresh(in.s));
          end block search
          tallies[i].n = tallies[i].n + 1;
          u.text = "20";
          out :: pair(in.s, tallies[i].n + u.number * vector_search(NAMES, in.s) + vector_sum(marks));
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "b,21\na,101\nb,22\n"}

groups accumulate values and records:
  files: {in: "a,2\na,4\na,6\nb,5\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: pairs.dml
    step:
      type: rollup
      in: src
      key: k
      sorted-input: true
      format: |
        record decimal(",")[delimiter == ";"] all; decimal(",") spread; decimal("\n") top; end
      transform: |
        out :: rollup(in) = begin
          out.all :: accumulation(in.v, in.v != 5); out.spread :: stdev(in.v);
          out.top :: vector_sort(accumulation(in), {v descending})[0].v;
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "2,4,6,;2,6\n;0,5\n"}

a temporary holds a vector:
  files: {in: "a,2\na,4\nb,5\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: pairs.dml
    step:
      type: scan
      in: src
      key: k
      format: |
        record string("\n") s; end
      transform: |
        type temporary_type = record string("")[int] seen; end;
        temp :: scan(temp, in) = begin temp.seen :: vector_append(temp.seen, in.k + (string("")) in.v); end;
        out :: finalize(temp, in) = begin out.s :: string_join(temp.seen, "+"); end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "a2\na2+a4\nb5\n"}

a loop gives its memory back after each record:
  files: {in: "400\n400\n3\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal("\n") n; end
    step:
      type: reformat
      in: src
      format: |
        record string("\n") s; end
      transform: |
        out :: reformat(in) = begin
          let decimal("")[in.n] v;
          for (let int i, i < in.n) v[i] = i;
          out.s :: string_concat("sum ", vector_sum(v));
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "sum 79800\nsum 79800\nsum 3\n"}

maximum_length decides validity:
  files: {in: "abc,1\nabcd,2\n"}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record string(",", maximum_length=3) k; decimal("\n") v; end
    step:
      type: reformat
      in: src
      format: |
        record decimal("\n") n; end
      transform: |
        out :: reformat(in) = begin
          out.n :: is_valid(in);
        end;
    dst: {type: output-file, in: step, path: out}
  outputs: {out: "1\n0\n"}

a size cannot name a later or an outer field:
  files: {in: ""}
  plan: |
    src:
      type: input-file
      path: in
      format: |
        record decimal(1) n; record string(1)[n] v; end g; end
    step:
      type: reformat
      in: src
    dst: {type: output-file, in: step, path: out}
  wrong: ["unknown name 'n'"]

EBCDIC keys sort in EBCDIC order, and a key can name members:
  files: {in: "\xf1x\xc1y\x81z\x81a\x60b"}
  plan: |
    src: {type: input-file, path: in, format: 'record record ebcdic string(1) k; string(1) v; end pair; end'}
    sorted: {type: sort, in: src, key: "{pair.k; pair.v descending}"}
    flat: {type: reformat, in: sorted, format: 'record string(1) k, v; end', transform: "out :: reformat(in) = begin out.* :: in.pair.*; end;"}
    dst: {type: output-file, in: flat, path: out}
    whole: {type: sort, in: src, key: pair}
    other: {type: output-file, in: whole, path: other}
  outputs: {out: "-bazaaAy1x", other: "\x60b\x81a\x81z\xc1y\xf1x"}

an EBCDIC key meets an ASCII one across partitions:
  files: {left: "\xf1\x81\xc1\x51", right: "A,1\n1,2\n\xc3\xa9,3\na,4\n"}
  plan: |
    left: {type: input-file, path: left, format: ebcdic record string(1) k; end}
    right: {type: input-file, path: right, format: pairs.dml}
    l: {type: partition-by-key, in: left, key: k, layout: 3}
    r: {type: partition-by-key, in: right, key: k, layout: 3}
    both: {type: join, in: [l, r], key: k, format: pairs.dml}
    all: {type: gather, in: both}
    dst: {type: output-file, in: all, path: out}
  any-order: {out: "A,1\n1,2\n\xc3\xa9,3\na,4\n"}

a key cannot hold a vector:
  plan: |
    src: {type: input-file, path: in, format: "record string(1)[2] v; end"}
    sorted: {type: sort, in: src, key: v}
    dst: {type: output-file, in: sorted, path: out}
  wrong: ["cannot hold the vector 'v'"]

a list of literals is searched by value, whatever the type that is sought:
  files: {in: "ab ,07.0,20270102\nb,2.5,20270103\n,,20270104\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(",") s = NULL(""); decimal(",") n = NULL(""); date("YYYYMMDD")("\n") d; end'}
    found:
      type: reformat
      in: src
      format: record decimal(1) s = 9, whole = 9, part = 9, mixed = 9, d = 9; string(1) newline = "\n"; end
      transform: |
        out :: reformat(in) = begin
          out.s :: in.s member [vector "a", "ab"];
          out.whole :: in.n member [vector 2, 7];
          out.part :: in.n member [vector "2.50", "3"];
          out.mixed :: in.n member [vector 7, 2.5, NULL];
          out.d :: in.d member [vector "20270104", "20270102"];
        end;
    dst: {type: output-file, in: found, path: out}
  outputs: {out: "11011\n00110\n99991\n"}

a literal that is no date cannot be compared with one:
  plan: |
    src: {type: input-file, path: in, format: 'record date("\n") day; end'}
    kept: {type: filter-by-expression, in: src, select: day == "20270102"}
    dst: {type: trash, in: kept}
  wrong: ['"20270102" is compared with a date("YYYY-MM-DD")']

a literal that is no number cannot be compared with one:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    kept: {type: filter-by-expression, in: src, select: 'v member [vector "1", "1x"]'}
    dst: {type: trash, in: kept}
  wrong: ['"1x" is compared with a number']
