read-multiple-files reads each named file, with the record that named it:
  files: {list: "x,1\ngone,2\ny,3\n../list,4\nempty,5\n", d/x: "head\na,1\nbad\nb,2", d/y: "head\r\nc,3\r\nd,z\r\n", d/empty: ""}
  plan: |
    list: {type: input-file, path: list, format: pairs.dml}
    read:
      type: read-multiple-files
      in: list
      path: d
      file-format: pairs.dml
      skip: 1
      reject-threshold: never
      transform: |
        name :: get_filename(in) = begin name :: in.k; end;
        out :: reformat(read, in) = begin out.k :: string_concat(in.k, read.k); out.v :: read.v * in.v; end;
    dst: {type: output-file, in: read, path: out}
    names: {type: output-file, in: read.reject, path: names}
    lines: {type: output-file, in: read.file-reject, path: lines}
  outputs: {out: "xa,1\nxb,2\nyc,9\n", names: "gone,2\n../list,4\n", lines: "bad\nd,z\n"}

a file is read in the partition that named it, and may be allowed to be missing:
  mfs: {m: 2}
  files: {list: "x,1\ny,2\ngone,3\nx,4\n", d/x: "a,1\n", d/y: "b,2\n"}
  plan: |
    list: {type: input-file, path: list, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: list}
    read: {type: read-multiple-files, in: dealt, path: d, filename: k, format: pairs.dml, allow-missing: true}
    dst: {type: output-file, in: read, path: m/out}
  outputs: {m-0/out: "a,1\n", m-1/out: "b,2\na,1\n"}

write-multiple-files keeps each file's order, and stays within its folder:
  files: {in: "b,1\na,2\n./b,3\n../up,4\nsub/c,5\n,6\nb,7\n", d/a: "old\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src, layout: 3}
    dst: {type: write-multiple-files, in: dealt, path: d, filename: k, format: 'record decimal("\n") v; end', reject-threshold: never}
    all: {type: gather, in: dst.reject}
    bad: {type: output-file, in: all, path: bad}
  outputs: {d/a: "2\n", d/b: "1\n3\n7\n", d/sub/c: "5\n"}
  any-order: {bad: "../up,4\n,6\n"}
  absent: [up]

write-multiple-files publishes nothing if the job fails:
  files: {in: "a,1\nb,2\n", d/a: "old\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dst: {type: write-multiple-files, in: src, path: d, filename: k}
    late: {type: sort, in: src, key: k descending}
    wrong: {type: check-order, in: late, key: k}
  fails: [not sorted]
  outputs: {d/a: "old\n"}
  absent: [d/b]

a name with the ending of another kind of file is refused, unless the plan says that it holds DML records:
  files: {list: "x.CSV,1\n", d/x.CSV: "a,1\n"}
  plan: |
    list: {type: input-file, path: list, format: pairs.dml}
    guessed: {type: read-multiple-files, in: list, path: d, filename: k, format: pairs.dml, reject-threshold: never}
    told: {type: read-multiple-files, in: list, path: d, filename: k, format: pairs.dml, as: dml}
    dst: {type: output-file, in: [guessed, told], path: out}
    bad: {type: output-file, in: guessed.reject, path: bad}
  outputs: {out: "a,1\n", bad: "x.CSV,1\n"}

a compressed file is read by its ending:
  files: {list: "x.gz,1\n", d/x.gz: "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x4b\xd4\x31\xe4\x4a\xd2\x31\xe2\x02\x00\x6e\xdd\x35\x59\x08\x00\x00\x00"}
  plan: |
    list: {type: input-file, path: list, format: pairs.dml}
    read: {type: read-multiple-files, in: list, path: d, filename: k, format: pairs.dml}
    dst: {type: output-file, in: read, path: out}
  outputs: {out: "a,1\nb,2\n"}
