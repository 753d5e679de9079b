a bad packed digit is rejected with its offset and bytes:
  files: {r.cpy: "01 R. 05 AMT PIC S9(3) COMP-3.", in: "\x12\x3c\x1a\x3c\x12\x3d"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.csv, reject-threshold: never}
    why: {type: output-file, in: dst.error, path: why}
  outputs:
    out.csv: "amt\n123\n-123\n"
    why: "dst: record 2 of in (offset 2): field amt, value x'1a3c': not a valid ebcdic packed decimal(3,0)\n"

a blank number is not zero:
  files: {r.cpy: "01 R. 05 N PIC 9(3)V99.", in: "\x40\x40\x40\x40\x40\xf0\xf0\xf0\xf0\xf0"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.csv, reject-threshold: never}
    declared: {type: input-file, path: in, format: 'ebcdic record unsigned decimal(5,2, zoned) n = NULL(""); end'}
    nulls: {type: output-file, in: declared, path: out.jsonl}
  outputs: {out.csv: "n\n0.00\n", out.jsonl: "{\"n\":null}\n{\"n\":0.00}\n"}

overpunched signs in ASCII lines:
  files: {r.cpy: "01 R. 05 N PIC S9(3). 05 T PIC X(4).", in: "12{ab\r\n12}\n12J\n12qabcd"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, framing: lines}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "n,t\n120,ab\n-120,\n-121,\n-121,abcd\n"}

record descriptor words:
  files: {r.cpy: "01 A PIC XX.\n01 B PIC X.", in: "\0\x06\0\0\xc1\xc2\0\x05\0\0\xc3"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, framing: rdw}
    text: {type: reformat, in: src, format: 'record string("\n") t; end', transform: 'out :: reformat(in) = begin out.t :: string_lrtrim(in.a_union.a); end;'}
    dst: {type: output-file, in: text, path: out}
  outputs: {out: "AB\nC\n"}

descriptor words taken to exclude themselves:
  files: {r.cpy: "01 A PIC X(6).", in: "\0\x06\0\0\xc1\xc2\0\x05\0\0\xc3"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, framing: rdw, rdw-length: excludes-header}
    dst: {type: output-file, in: src, path: out}
  fails: [1 bytes, offset 10, rdw-length]

a file without descriptor words:
  files: {r.cpy: "01 A PIC X(4).", in: "\xc1\xc2\xc3\xc4"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, framing: rdw}
    dst: {type: output-file, in: src, path: out}
  fails: [c1 c2 c3 c4, offset 0, framing]

fields after a table that varies:
  files: {r.cpy: "01 R. 05 N PIC 9. 05 G. 10 P PIC XX OCCURS 0 TO 2 DEPENDING ON N. 05 T PIC X.", shifted: "1AAZ  2BBCCY", full: "1AA  Z2BBCCY"}
  plan: |
    shifted: {type: input-file, path: shifted, format: r.cpy, charset: US-ASCII}
    full: {type: input-file, path: full, format: r.cpy, charset: US-ASCII, occurs: full}
    one: {type: output-file, in: shifted, path: one.jsonl}
    two: {type: output-file, in: full, path: two.jsonl}
    back: {type: output-file, in: full, path: vb, format: r.cpy, framing: bdw}
  outputs:
    one.jsonl: &tables "{\"n\":1,\"p\":[\"AA\"],\"t\":\"Z\"}\n{\"n\":2,\"p\":[\"BB\",\"CC\"],\"t\":\"Y\"}\n"
    two.jsonl: *tables
    vb: "\0\x16\0\0\0\x08\0\0\xf1\xc1\xc1\xe9\0\x0a\0\0\xf2\xc2\xc2\xc3\xc3\xe8"

a short last record:
  files: {r.cpy: "01 A PIC X(4).", in: AAAABBBBCC}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out}
  fails: [2 bytes, offset 8]

a number too large for its packed field:
  files: {r.cpy: "01 R. 05 V PIC S9(3) COMP-3.", in: "a,999\nb,1000\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dst: {type: output-file, in: src, path: out, format: r.cpy, reject-threshold: never}
    bad: {type: output-file, in: dst.reject, path: bad}
  outputs: {out: "\x99\x9c", bad: "b,1000\n"}

cards, comments, slack bytes and every usage:
  files:
    r.cpy: |
      000100 01  R.                                                           TAG00001
      000200*    05  GONE PIC X.
      000300     05  A PIC X VALUE 'A. B'.
      000400         88  YES VALUES 'Y', 'J'.
      000500     05  B PIC S9(4) USAGE IS COMPUTA
      000600-        TIONAL SYNC.
      000700     05  FILLER PIC X.
      000800     05  C PIC S9V9 SIGN IS LEADING SEPARATE CHARACTER. *> note
      000900     05  D COMP-1.
      001000     05  E PIC 9(3)V99 BINARY.
      001100     05  F PIC SVPP9 PACKED-DECIMAL.
      001200     05  G PIC -9.99.
      001300     05  H PIC X OCCURS 2 TIMES INDEXED BY I.
    in: "\xc1\0\xff\xfe\x40\x60\xf1\xf5\x41\x18\0\0\0\0\x30\x39\x7d\x60\xf2\x4b\xf5\xf0\xe7\xe8"
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out.jsonl}
  outputs: {out.jsonl: "{\"a\":\"A\",\"b\":-2,\"c\":-1.5,\"d\":1.5,\"e\":123.45,\"f\":-0.007,\"g\":-2.50,\"h\":[\"X\",\"Y\"]}\n"}

a copybook that lacks a period:
  files: {r.cpy: "01 R.\n  05 A PIC X\n  05 B PIC X.\n"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy}
    dst: {type: output-file, in: src, path: out}
  wrong: ["r.cpy:3:3", period]

a header and a trailer around fixed records:
  files: {r.cpy: "01 R. 05 N PIC 99.", in-1: "HDR120x34TRAILER", in-2: HDRTRAILER}
  plan: |
    src: {type: input-file, path: "in-*", format: r.cpy, charset: US-ASCII, header-bytes: 3, trailer-bytes: 7}
    dst: {type: output-file, in: src, path: out.csv, reject-threshold: never}
    why: {type: output-file, in: dst.error, path: why}
    dml: {type: input-file, path: in-1, format: "record string(3) s; end", header-bytes: 6, trailer-bytes: 7}
    copy: {type: output-file, in: dml, path: copy}
  outputs:
    out.csv: "n\n12\n34\n"
    why: "dst: record 2 of in-1 (offset 5): field n, value \"0x\": not a valid unsigned decimal(2,0, zoned)\n"
    copy: x34

a file that has lost part of its trailer:
  files: {r.cpy: "01 R. 05 N PIC 99.", in: "1234TRAILE"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, trailer-bytes: 7}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [offset 2, not a whole record, last 7 bytes]

a file with no room for its header:
  files: {r.cpy: "01 R. 05 N PIC 99.", in: ""}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, header-bytes: 1}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [shorter than its header]

records that give their own length:
  files: {r.cpy: "01 R. 05 H. 10 K PIC X. 10 REC-LEN PIC 9. 05 A PIC XXX. 05 B REDEFINES A PIC X.", in: "a3XYZb1Q"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, length-field: REC-LEN, length-extra: 2}
    dst: {type: output-file, in: src, path: out, format: r.cpy, charset: US-ASCII}
  outputs: {out: "a3XYZb1Q  "}

a length that is none:
  files: {r.cpy: "01 R. 05 LEN PIC 9. 05 A PIC X.", in: "2A0B"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, length-field: len}
    dst: {type: output-file, in: src, path: out.csv}
  fails: ["x'30' in len", offset 2, length-extra]

spanned records:
  files:
    r.cpy: "01 R. 05 A PIC X(3)."
    vbs: "\0\x10\0\0\0\x07\0\0ABC\0\x05\x01\0D\0\x09\0\0\0\x05\x03\0E\0\x04\0\0\0\x0f\0\0\0\x05\x02\0F\0\x06\x01\0GH\0\x10\0\0\0\x05\x02\0I\0\x07\0\0JKL"
    vs: "\0\x05\x01\0M\0\x06\x02\0NO"
  plan: |
    blocks: {type: input-file, path: vbs, format: r.cpy, charset: US-ASCII, framing: bdw}
    one: {type: output-file, in: blocks, path: one.csv}
    segments: {type: input-file, path: vs, format: r.cpy, charset: US-ASCII, framing: rdw}
    two: {type: output-file, in: segments, path: two.csv}
  outputs: {one.csv: "a\nABC\nDEF\nGHI\nJKL\n", two.csv: "a\nMNO\n"}

a spanned record that has lost a block:
  files: {r.cpy: "01 R. 05 A PIC X(3).", in: "\0\x09\0\0\0\x05\x01\0D\0\x0b\0\0\0\x07\0\0JKL"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, framing: bdw}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [lacks the end of a spanned record, offset 13]

a file that ends within a spanned record:
  files: {r.cpy: "01 R. 05 A PIC X(3).", in: "\0\x10\0\0\0\x07\0\0ABC\0\x05\x01\0D"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, framing: bdw}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [offset 11, not a whole record]

copybooks that copy others:
  files:
    r.cpy: "01 R.\n COPY Part REPLACING ==:T:== BY ==OLD== N BY M.\n COPY 'part.cpy' IN LIB REPLACING ==:T:== BY ==NEW==\n ==9== BY == 9V9 ==.\n COPY LAST REPLACING LEADING ==WS-== BY ==== TRAILING ==-ID== BY ==-KEY==."
    part.cpy: "05 :T:-NO PIC X.\n05 N PIC 9.\n05 :T:-A PIC X."
    LAST.CBL: "05 WS-Z PIC X. 05 Y-ID PIC X."
    in: a1bc23def
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "old_no,m,old_a,new_no,n,new_a,z,y_key\na,1,b,c,2.3,d,e,f\n"}

a copybook that copies itself:
  files: {r.cpy: "01 R. COPY R."}
  plan: "src: {type: input-file, path: in, format: r.cpy}"
  wrong: [copy itself]

a copybook that is not there:
  files: {r.cpy: "01 R. COPY ADDRESS."}
  plan: "src: {type: input-file, path: in, format: r.cpy}"
  wrong: ["r.cpy:1:7", no copybook ADDRESS]

a count that is text:
  files: {r.cpy: "01 R. 05 N PIC X. 05 T PIC X OCCURS 2 DEPENDING ON N."}
  plan: "src: {type: input-file, path: in, format: r.cpy}"
  wrong: [count N must be one numeric item]

lines as an editor leaves them:
  files: {r.cpy: "01 R. 05 N PIC 9. 05 T PIC XX.", one.cpy: "01 R PIC XX.", in: "1ab  \n\n2c\n3def\n\n", notes: "a\n\nb\n"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, framing: lines, reject-threshold: never}
    dst: {type: output-file, in: src, path: out.csv}
    bad: {type: output-file, in: src.reject, path: bad}
    notes: {type: input-file, path: notes, format: one.cpy, charset: US-ASCII, framing: lines}
    padded: {type: output-file, in: notes, path: padded, format: one.cpy, charset: US-ASCII}
  outputs: {out.csv: "n,t\n1,ab\n2,c\n", bad: "3def\n", padded: "a   b "}

mainframe lines that end in CR alone:
  files: {r.cpy: "01 R. 05 N PIC 9. 05 T PIC XX.", in: "1ab\r2cd\r"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, framing: lines}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [CR alone]

a block that is cut between its records:
  files: {r.cpy: "01 R. 05 A PIC X(3).", in: "\0\x12\0\0\0\x07\0\0ABC"}
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII, framing: bdw}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [last 7 bytes of a block, offset 11]
