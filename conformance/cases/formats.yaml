quoted line ends, split at every byte:
  files: {in.csv: "id,t\n1,\"a\n2,b\"\n3,c\n4,5\" nail\n5,\"\"\"\n\"\"\"\r\n6,\"\""}
  plan: |
    src: {type: input-file, path: in.csv}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "id,t\n1,\"a\n2,b\"\n3,c\n4,\"5\"\" nail\"\n5,\"\"\"\n\"\"\"\n6,\"\"\n"}

NULL and empty text stay apart through a sort and a CSV file:
  files: {in.csv: "k,v\n\"2\",\"\"\n\"1\",\n3,\"x,y\"\n"}
  plan: |
    src: {type: input-file, path: in.csv}
    sorted: {type: sort, in: src, key: k}
    csv: {type: output-file, in: sorted, path: out.csv}
    json: {type: output-file, in: sorted, path: out.jsonl}
  outputs:
    out.csv: "k,v\n1,\n2,\"\"\n3,\"x,y\"\n"
    out.jsonl: "{\"k\":\"1\",\"v\":null}\n{\"k\":\"2\",\"v\":\"\"}\n{\"k\":\"3\",\"v\":\"x,y\"}\n"

a bad CSV row takes no neighbour with it:
  files: {in.csv: "Title\nV,K\n1,a\nbad\n2,b\n\"3\"x,c\n\n\"4,5\",d\n6,\"e,f\"\n7,g"}
  plan: |
    src: {type: input-file, path: in.csv, format: pairs.dml, reject-threshold: never}
    dst: {type: output-file, in: src, path: out, format: 'record string(",") k; decimal("\n") v; end', reject-threshold: never, select: is_valid(v)}
    bad: {type: output-file, in: src.reject, path: bad}
    unfit: {type: output-file, in: dst.reject, path: unfit.csv}
  outputs: {out: "a,1\nb,2\ng,7\n", bad: "bad\n\"3\"x,c\n", unfit.csv: "k,v\n\"e,f\",6\n"}

a CSV cell takes its field's type, and a bad one names its row:
  files: {in.csv: "n;code;r\n1,5;ab;0,25\n2;abcd;1\n"}
  plan: |
    src: {type: input-file, path: in.csv, format: 'record packed decimal(5,2) n; string(3) code; real(8) r; string(2) absent = "zz"; end'}
    dst: {type: output-file, in: src, path: out}
  fails: [record 3 of, in.csv, code, abcd]

a comma that could mark thousands:
  files: {in.csv: "k;v\na;1,234\n"}
  plan: |
    src: {type: input-file, path: in.csv, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [decimal-mark]

CSV dialects and charsets:
  files: {in.csv: "'Jos\xe9: x':1,234\n"}
  plan: |
    src: {type: input-file, path: in.csv, format: pairs.dml, header: false, delimiter: ":", quote: "'", decimal-mark: ",", charset: latin1}
    dst: {type: output-file, in: src, path: out.tsv}
    same: {type: output-file, in: src, path: out.csv, decimal-mark: ",", charset: latin1}
  outputs: {out.tsv: "k\tv\nJos\xc3\xa9: x\t1.234\n", out.csv: "k,v\nJos\xe9: x,\"1,234\"\n"}

a quote that never closes:
  files: {in.csv: "k,v\na,1\n\"b,2\nc,3\n"}
  plan: |
    src: {type: input-file, path: in.csv}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [offset 8, quote]

CSV files keep their own last lines and headers, and are appended under one:
  files: {1.csv: "k,v\na,1\nb,2", 2.csv: "v,k\n3,c\n", out.csv: "k,v\r\nz,0"}
  plan: |
    src: {type: input-file, path: "*[12].csv", format: pairs.dml}
    dst: {type: output-file, in: src, path: out.csv, append: true}
  outputs: {out.csv: "k,v\r\nz,0\na,1\nb,2\nc,3\n"}

a later file's extra column is not lost in silence:
  files: {1.csv: "k\na\n", 2.csv: "k,v\nb,1\n"}
  plan: |
    src: {type: input-file, path: "*[12].csv"}
    dst: {type: output-file, in: src, path: out.csv}
  fails: [2.csv, differs]

a key of another kind of file:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml, delimiter: ";"}
    dst: {type: output-file, in: src, path: out}
  wrong: [delimiter, dml]

JSON numbers are exact, and keys come in any order:
  files: {in.jsonl: "{\"k\":\"a\",\"v\":0.29}\n {\"V\" : 1e2, \"x\":[{}], \"k\":\"\\u00e9\\n\"}\r\n\n{\"k\":\"t\\\"\",\"v\":true}\n{\"k\":\"b\"}\n{\"k\":\"c\",\"v\":01}\n{\"k\":\"d\",\"v\":1,\"v\":2}\n[1]\n{\"k\":7,\"v\":\"8\"}"}
  plan: |
    src: {type: input-file, path: in.jsonl, format: 'record string(",") k; decimal(6.2) v; end', reject-threshold: never}
    dst: {type: output-file, in: src, path: out.jsonl}
    bad: {type: output-file, in: src.reject, path: bad}
  outputs:
    out.jsonl: "{\"k\":\"a\",\"v\":0.29}\n{\"k\":\"\xc3\xa9\\n\",\"v\":100.00}\n{\"k\":\"t\\\"\",\"v\":1.00}\n{\"k\":\"7\",\"v\":8.00}\n"
    bad: "{\"k\":\"b\"}\n{\"k\":\"c\",\"v\":01}\n{\"k\":\"d\",\"v\":1,\"v\":2}\n[1]\n"

nested values through Parquet and Arrow:
  files:
    in.jsonl: &nested |
      {"id":1,"tags":["a",null,""],"at":{"x":1.5,"grid":[[1,2],[],null]}}
      {"id":2,"tags":[],"at":{"x":null,"grid":null}}
      {"id":3,"tags":null,"at":null}
  plan: |
    src: {type: input-file, path: in.jsonl}
    sorted: {type: sort, in: src, key: id}
    dst: {type: output-file, in: sorted, path: out.jsonl}
    parquet: {type: output-file, in: sorted, path: out.parquet}
    arrow: {type: output-file, in: sorted, path: out.arrow}
  outputs: {out.jsonl: *nested}

XML records in comments are none:
  files: {in.xml: "<t><r>1</r><!--<r>9</r>--><r>2</r></t>"}
  plan: |
    src: {type: input-file, path: in.xml}
    dst: {type: output-file, in: src, path: out.csv}
  outputs: {out.csv: "r\n1\n2\n"}

XML attributes, repeats and a path:
  files: {in.xml: "<a xmlns='u'><head/><os><o id='1'><n>x &amp; <![CDATA[<y>]]></n><q>1</q><q> 2 </q></o><o id='2'><n/></o></os></a>"}
  plan: |
    src: {type: input-file, path: in.xml, record-path: //os/o, format: 'record decimal(",") id; string(",") n; decimal(",")[int] q; end'}
    dst: {type: output-file, in: src, path: out.xml, record-path: /all/o}
  outputs: {out.xml: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<all>\n<o><id>1</id><n>x &amp; &lt;y&gt;</n><q>1</q><q>2</q></o>\n<o><id>2</id><n></n></o>\n</all>\n"}

an external entity is not read:
  files: {other: "text", in.xml: "<!DOCTYPE t [<!ENTITY e SYSTEM 'other'>]><t><r><k>&e;</k><v>1</v></r></t>"}
  plan: |
    src: {type: input-file, path: in.xml, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [in.xml, entity]

write-xml and read-xml:
  files: {in: "<a>,1\nb,2\n", docs: "<d><p k='x'><v>1</v></p><p k='y'><v>2</v></p></d>\n<d><p k='z'><v>3</v></p><p/></d>\n<d>\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    written: {type: write-xml, in: src}
    xml: {type: output-file, in: written, path: written}
    docs: {type: input-file, path: docs, format: 'record string("\n") doc; end'}
    read: {type: read-xml, in: docs, record-path: //p, format: pairs.dml, reject-threshold: never}
    dst: {type: output-file, in: read, path: out}
    bad: {type: output-file, in: read.reject, path: bad}
  outputs:
    written: "<record><k>&lt;a&gt;</k><v>1</v></record>\n<record><k>b</k><v>2</v></record>\n"
    out: "x,1\ny,2\n"
    bad: "<d><p k='z'><v>3</v></p><p/></d>\n<d>\n"

compress and uncompress keep partitions:
  files: {in: "a,1\nb,2\nc,3\nd,4\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src, layout: 2}
    packed: {type: compress, in: dealt, codec: zstd}
    plain: {type: uncompress, in: packed, codec: zstd, format: pairs.dml}
    all: {type: concatenate, in: plain}
    dst: {type: output-file, in: all, path: out}
  outputs: {out: "a,1\nc,3\nb,2\nd,4\n"}

Parquet rounds nothing:
  files: {in: "1.234\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record decimal("\n".2) v; end'}
    dst: {type: output-file, in: src, path: out.parquet}
  fails: [record 1, "1.234", scale]

JSON Lines that end in CR alone:
  files: {in.jsonl: "{\"k\":\"a\",\"v\":1}\r{\"k\":\"b\",\"v\":2}\r"}
  plan: |
    src: {type: input-file, path: in.jsonl, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [CR alone]

a JSON array in place of lines:
  files: {in.jsonl: "[\n{\"k\":\"a\",\"v\":1}\n]\n"}
  plan: |
    src: {type: input-file, path: in.jsonl, format: pairs.dml}
    dst: {type: output-file, in: src, path: out}
  fails: [split this array]
