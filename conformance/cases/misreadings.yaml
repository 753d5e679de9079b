both line ends of EBCDIC survive in every page:
  files: {in: "\x15\x25\x15\x25\x15\x25\x15\x25\x15\x25"}
  plan: |
    src:
      type: input-file
      path: in
      format: record ebcdic string(2) a; charset("IBM500") string(2) b; charset("IBM273") string(2) c; charset("IBM01140") string(2) d; charset("IBM1047") string(2) e; end
    wider:
      type: output-file
      in: src
      path: out
      format: record ebcdic string(3) a; charset("IBM500") string(3) b; charset("IBM273") string(3) c; charset("IBM01140") string(3) d; charset("IBM1047") string(3) e; end
    text: {type: output-file, in: src, path: text, format: record string(";") a; end}
  outputs: {out: "\x15\x25@\x15\x25@\x15\x25@\x15\x25@\x15\x25@", text: "\xc2\x85\n;"}

EBCDIC lines end in either byte:
  files: {r.cpy: "01 R. 05 A PIC XX.", in-1: "\xc1\x15\xc2\x15", in-2: "\xc3\x25\xc4\x25"}
  plan: |
    src: {type: input-file, path: "in-*", format: r.cpy, framing: lines}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "a\nA\nB\nC\nD\n"}

stored bytes pass through variables and untyped parameters:
  files:
    in: "\x00\x25\x00\x0c"
    t.xfr: |
      out :: amt(b) = begin out :: reinterpret_as(packed decimal(7,2), b); end;
      out :: reformat(in) = begin
        let ebcdic string(4) v = in.body;
        out.a :: amt(in.body); out.b :: reinterpret_as(packed decimal(7,2), v); out.c :: amt(v);
      end;
  plan: |
    src: {type: input-file, path: in, format: record ebcdic string(4) body; end}
    r: {type: reformat, in: src, transform: t.xfr, format: 'record decimal(",".2) a, b; decimal("\n".2) c; end'}
    dst: {type: output-file, in: r, path: out}
  outputs: {out: "250.00,250.00,250.00\n"}

a point that could mark thousands:
  files: {in.csv: "k;v\na;2,50\nb;12.000\n"}
  plan: |
    src: {type: input-file, path: in.csv, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: ["12.000", decimal-mark]

points mark thousands where a comma marks decimals:
  files: {in.csv: "k;v\na;1.234\nb;2,51\nc;-1.012.000,75\nd;1.23\n"}
  plan: |
    src: {type: input-file, path: in.csv, format: pairs.dml, decimal-mark: ",", reject-threshold: never}
    dst: {type: output-file, in: src, path: out}
    bad: {type: output-file, in: src.reject, path: bad}
  outputs: {out: "a,1234\nb,2.51\nc,-1012000.75\n", bad: "d;1.23\n"}

records with descriptor words and no framing:
  files: {r.cpy: "01 R. 05 A PIC X(4).", in: "\0\x08\0\0\xc1\xc1\xc1\xc1\0\x08\0\0\xc2\xc2\xc2\xc2"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.csv}
  fails: ["framing: rdw"]

blocks and no framing:
  files: {r.cpy: "01 R. 05 A PIC X(4).", in: "\0\x0c\0\0\0\x08\0\0\xc1\xc1\xc1\xc1"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.csv}
  fails: ["framing: bdw"]

blocks read as records:
  files: {r.cpy: "01 R. 05 A PIC X(4).", in: "\0\x0c\0\0\0\x08\0\0\xc1\xc1\xc1\xc1"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, framing: rdw}
    dst: {type: output-file, in: src, path: out.csv}
  fails: ["framing: bdw"]

fixed records that look like variable ones:
  files: {r.cpy: "01 R. 05 L PIC 99 COMP. 05 Z PIC 99 COMP. 05 A PIC X.", in: "\0\x05\0\0\xc1"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, framing: fixed}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "l,z,a\n5,0,A\n"}

XML with mixed content:
  files: {in.xml: "<r><o><k>A <b>big</b> co</k><v>1</v></o></r>"}
  plan: |
    src: {type: input-file, path: in.xml, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [mixes text with child elements]

MON in a date pattern:
  plan: |
    src: {type: input-file, path: in, format: record date("DD-MON-YYYY")("\n") d; end}
    dst: {type: output-file, in: src, path: out}
  wrong: ["'MON' is no code", is MMM]

MMMM in a date pattern:
  plan: |
    src: {type: input-file, path: in, format: record date("DD MMMM YYYY")("\n") d; end}
    dst: {type: output-file, in: src, path: out}
  wrong: ["'MMMM' is no code", is MMM]

words in a date pattern:
  files: {in: "2027-01-02T03:04:05Z\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record datetime("YYYY-MM-DDTHH24:MI:SSZ")("\n") d; end'}
    dst: {type: output-file, in: src, path: out, format: record datetime("DD MMM YYYY at HH24hMI UTC")("\n") d; end}
  outputs: {out: "02 Jan 2027 at 03h04 UTC\n"}

national text:
  files: {r.cpy: "01 R. 05 Z PIC N(3).", in: "\0A\0\xe9\0 "}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "z\nA\xc3\xa9\n"}

a picture with trailing Ps:
  files:
    r.cpy: "01 R. 05 Z PIC 9(3)PP. 05 P PIC S999PPPV COMP-3. 05 B PIC S9P COMP."
    in: "\xf1\xf2\xf3\x45\x6d\xff\xf9"
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.csv}
    typed: {type: output-file, in: src, path: out.parquet}
    plain: {type: output-file, in: src, path: plain, format: 'ebcdic record unsigned decimal(5,0, zoned) z; end'}
  outputs: {out.csv: "z,p,b\n12300,-456000,-70\n", plain: "\xf1\xf2\xf3\xf0\xf0"}

writing a picture with trailing Ps:
  files: {r.cpy: "01 R. 05 V PIC S9(3)PP COMP-3.", in: "a,12300\nb,-149.99\nc,150\nd,99950\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dst: {type: output-file, in: src, path: out, format: r.cpy, reject-threshold: never}
    why: {type: output-file, in: dst.error, path: why}
  outputs:
    out: "\x12\x3c\x00\x1d\x00\x2c"
    why: "dst: record 4 of in: field v, value 99950: out of range for ebcdic packed decimal(3,-2)\n"

text that is not UTF-8 is kept out of files that others read:
  files: {in: "M\xfcller,1\nM\xc3\xbcller,2\nx,3\xa0\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    csv: {type: output-file, in: src, path: out.csv, reject-threshold: never}
    json: {type: output-file, in: src, path: out.jsonl, reject-threshold: never}
    xml: {type: output-file, in: src, path: out.xml, reject-threshold: never}
    parquet: {type: output-file, in: src, path: out.parquet, reject-threshold: never}
    arrow: {type: output-file, in: src, path: out.arrow, reject-threshold: never}
    a: {type: output-file, in: csv.reject, path: a}
    b: {type: output-file, in: json.reject, path: b}
    c: {type: output-file, in: xml.reject, path: c}
    d: {type: output-file, in: parquet.reject, path: d}
    e: {type: output-file, in: arrow.reject, path: e}
  outputs: {out.csv: "k,v\nM\xc3\xbcller,2\n", a: &latin "M\xfcller,1\nx,3\xa0\n", b: *latin, c: *latin, d: *latin, e: *latin}

text that is not UTF-8 is reported with its cause:
  files: {in: "M\xfcller,1\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [record 1, field k, not UTF-8, charset]
  absent: [out.csv]

bytes that are no text for a cell:
  files: {r.cpy: "01 R. 05 KANJI PIC G(2).", in: "\x45\xf2\x45\x41"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [kanji, not text]

a negative number for an edited picture with no sign:
  files: {r.cpy: "01 R. 05 V PIC ZZ9.99.", in: "a,-1.5\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dst: {type: output-file, in: src, path: out, format: r.cpy}
  fails: [unsigned]

counts outside the range of a table:
  files: {r.cpy: "01 R. 05 N PIC 9. 05 T PIC X OCCURS 1 TO 2 DEPENDING ON N.", in: "0\n1A\n2AB\n3ABC\n"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, framing: lines, reject-threshold: never}
    dst: {type: output-file, in: src, path: out.jsonl}
    bad: {type: output-file, in: src.reject, path: bad}
  outputs: {out.jsonl: "{\"n\":1,\"t\":[\"A\"]}\n{\"n\":2,\"t\":[\"A\",\"B\"]}\n", bad: "0\n3ABC\n"}

a count outside the range of a table that is written:
  files: {r.cpy: "01 R. 05 N PIC 9. 05 T PIC X OCCURS 1 TO 2 DEPENDING ON N.", in.jsonl: "{\"n\":3,\"t\":[\"A\",\"B\",\"C\"]}\n"}
  plan: |
    src: {type: input-file, path: in.jsonl}
    dst: {type: output-file, in: src, path: out, format: r.cpy, framing: rdw}
  fails: [OCCURS 1 TO 2]

a first line that names the delimiter:
  files: {in.csv: "sep=;\r\nname;amount\r\nA;1,50\r\n"}
  plan: |
    src: {type: input-file, path: in.csv}
    dst: {type: output-file, in: src, path: out.tsv}
  outputs: {out.tsv: "name\tamount\nA\t1,50\n"}

a misspelt attribute:
  plan: |
    src: {type: input-file, path: in, format: "record decimal(6,2, zoned, sign_seperate) a; end"}
    dst: {type: output-file, in: src, path: out}
  wrong: ["did you mean 'sign_separate'"]

unsigned as an attribute:
  files: {in: "a,1\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dst: {type: output-file, in: src, path: out, format: "record packed decimal(3,0, unsigned) v; end"}
  outputs: {out: "\0\x1f"}

gzip without its ending:
  files: {in.csv: "\x1f\x8b\x08\0\0\0\0\0\0\x03"}
  plan: |
    src: {type: input-file, path: in.csv, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [compressed, "codec: gzip"]

a zip archive:
  files: {in.csv: "PK\x03\x04\x14\0"}
  plan: |
    src: {type: input-file, path: in.csv, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [compressed, unzip]

a file that ends in json:
  plan: |
    src: {type: input-file, path: a.json, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  wrong: ["as: jsonl"]

a parameter without braces:
  files: {t.xfr: "out::reformat(in) = begin out.k :: in.k; out.v :: $X; end;"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    r: {type: reformat, in: src, transform: t.xfr, format: pairs.dml}
    dst: {type: output-file, in: r, path: out}
  wrong: ["${NAME}"]

edited pictures with an implied point:
  files: {r.cpy: "01 R. 05 A PIC +9(3)V99. 05 B PIC ZZVZZ. 05 C PIC 99V9+.", in: "-01234 150123-"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "a,b,c\n-12.34,1.50,-12.3\n"}
