lines as people save them:
  files:
    crlf.dat: "a,1\r\nb,2\r\n"
    unended.dat: "c,3\nd,4"
    marked.dat: "\xef\xbb\xbfe,5\n"
    gaps.dat: "\nf, 6\n\r\ng,+7 \n  \n"
    empty.dat: ""
  plan: |
    src: {type: input-file, path: "*.dat", format: pairs.dml}
    tenfold: {type: reformat, in: src, transform: "out :: reformat(in) = begin out.v :: in.v * 10; out.* :: in.*; end;"}
    dst: {type: output-file, in: tenfold, path: new/out}
  outputs: {new/out: "a,10\nb,20\nf,60\ng,70\ne,50\nc,30\nd,40\n"}

skipped lines count in record numbers:
  files: {in: "Title\nk,v\na,1\n\nb,x\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml, skip: 2}
    big: {type: filter-by-expression, in: src, select: v > 0}
    dst: {type: trash, in: big}
  fails: ["big: record 5 of", 'field v, value "x"']

a short line takes no neighbour with it:
  files: {in: "a,1\nlonely\nb,2,3\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml, reject-threshold: never}
    dst: {type: output-file, in: src, path: out}
    bad: {type: output-file, in: src.reject, path: bad}
    why: {type: output-file, in: src.error, path: why}
  outputs:
    out: "a,1\nb,2,3\n"
    bad: "lonely\n"
    why: "src: record 2 of in: value \"lonely\": too few fields: no \",\" ends 'k'; check the delimiter\n"

fixed-width lines must have their width:
  files: {in: "ab 12\r\ncd3\nef 456\ngh  7"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(2) k; decimal(3) v; string(1) newline; end', reject-threshold: never}
    same: {type: output-file, in: src, path: same}
    dst: {type: output-file, in: src, path: out, format: 'record decimal(6.1) v; string(4) k; string(1) newline; end'}
    bad: {type: output-file, in: src.reject, path: bad}
  outputs: {same: "ab 12\ngh  7\n", out: "  12.0ab  \n   7.0gh  \n", bad: "cd3\nef 456\n"}

a short last record is an error:
  files: {in: AAAABBBBCC}
  plan: |
    src: {type: input-file, path: in, format: record string(4) k; end}
    dst: {type: output-file, in: src, path: out}
  fails: [2 bytes, offset 8]
  absent: [out]

carriage returns alone are named:
  files: {in: "a,1\rb,2\r"}
  plan: &copy |
    src: {type: input-file, path: in, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [CR alone]

UTF-16 is named:
  files: {in: "\xff\xfea\0,\01\0\n\0"}
  plan: *copy
  fails: [UTF-16]

a missing input is named:
  plan: *copy
  fails: ["src: cannot read", no such file]

a glob that matches nothing fails:
  plan: |
    src: {type: input-file, path: "day*.dat", format: pairs.dml}
    dst: {type: trash, in: src}
  fails: [allow-missing]

an input may be the file that is replaced:
  files: {data: "b,1\na,2\n"}
  plan: |
    src: {type: input-file, path: data, format: pairs.dml}
    sorted: {type: sort, in: src, key: k}
    dst: {type: output-file, in: sorted, path: data}
  outputs: {data: "a,2\nb,1\n"}

fields may hold line ends if the format says so:
  files: {in: "two\nlines,1\nb,2"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml, multiline: true}
    sorted: {type: sort, in: src, key: v descending}
    dst: {type: output-file, in: sorted, path: out}
    lines: {type: output-file, in: src, path: lines, format: pairs.dml, reject-threshold: never}
  outputs: {out: "b,2\ntwo\nlines,1\n", lines: "b,2\n"}

binary numbers in both byte orders:
  files: {in: "\xff\xfe\x01\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\x3f\xc0\0\0"}
  plan: |
    src: {type: input-file, path: in, format: 'record big endian integer(2) a; int b; unsigned integer(8) c; big endian real(4) d; end'}
    text: {type: reformat, in: src, format: 'record decimal(",") a, b, c; decimal("\n".2) d; end'}
    shown: {type: output-file, in: text, path: text}
    back: {type: output-file, in: text, path: out, format: 'record big endian integer(2) a; int b; unsigned integer(8) c; big endian real(4) d; end'}
  outputs:
    text: "-2,1,18446744073709551615,1.50\n"
    out: "\xff\xfe\x01\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\x3f\xc0\0\0"

the spellings of a decimal:
  files: {in: "-1250\n0007\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record decimal("\n",2) v; end'}
    spelt:
      type: reformat
      in: src
      format: record decimal(7.2) a; decimal(7,3,zerofill) b; decimal("|",sign_explicit) c; decimal(4) d; string(" -- a long one -- ") e; string(1) newline; end
      transform: "out :: reformat(in) = begin out.a :: in.v; out.b :: in.v; out.c :: in.v; out.d :: in.v; out.e :: in.v; end;"
    dst: {type: output-file, in: spelt, path: out}
  outputs: {out: " -12.50-012500-12.5| -13-12.50 -- a long one -- \n   0.070000070+0.07|0.070.07 -- a long one -- \n"}

NULL markers and defaults:
  files: {in: "a,,-1.0,\nb,  ,2,20270102\n,3,4,\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(",") k = NULL(""); decimal(",") x = NULL(""); decimal(",") y = NULL(-1); date("YYYYMMDD")("\n") d = NULL(""); end'}
    dst: {type: output-file, in: src, path: out, format: 'record string(",") k = "none"; decimal(",") x = NULL("?"); decimal(2) y = NULL(""); decimal(",") z = 9; date("\n") d = NULL("0000-00-00"); end'}
  outputs: {out: "a,?,  9,0000-00-00\nb,?, 29,2027-01-02\nnone,3, 49,0000-00-00\n"}
