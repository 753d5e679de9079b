validate-records names the first bad field, and lets NULL pass:
  files: {in: "1,20240229\nx,2024\n,20230229\n,20230228\n9,bad\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record decimal(",") n = NULL(""); date("YYYYMMDD")("\n") day; end'}
    valid: {type: validate-records, in: src, select: 'is_null(n) or not is_valid(n) or n < 9', reject-threshold: never}
    good: {type: output-file, in: valid, path: good}
    bad: {type: output-file, in: valid.reject, path: bad}
    why: {type: output-file, in: valid.error, path: why}
  outputs:
    good: "1,20240229\n,20230228\n"
    bad: "x,2024\n,20230229\n"
    why: |
      valid: record 2 of in: field n, value "x": not a valid decimal(",")
      valid: record 3 of in: field day, value "20230229": not a valid date("YYYYMMDD")("\n")

validate-records checks with its output left open:
  files: {in: "a,1\nb,x\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    valid: {type: validate-records, in: src}
  fails: [record 2, field v]

# The checksums are those of zlib's crc32.
checksums are of each partition's bytes, or of all records in any order:
  files: {in: "a,1\r\nb,2\nc,3"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-expression, in: src, expression: v % 2, layout: 3}
    whole: {type: compute-checksum, in: src}
    each: {type: compute-checksum, in: dealt}
    any: {type: compute-checksum, in: dealt, ignore-order: true}
    all: {type: concatenate, in: [whole, each, any]}
    dst: {type: output-file, in: all, path: out}
  outputs: {out: "3272653294,12,3\n2358895231,4,1\n4170353482,8,2\n0,0,0\n15362442298584589726,12,3\n"}

values that two records have swapped change a checksum that ignores order:
  files: {one: "a,1\nb,2\n", two: "b,1\na,2\n"}
  plan: |
    one: {type: input-file, path: one, format: pairs.dml}
    two: {type: input-file, path: two, format: pairs.dml}
    a: {type: compute-checksum, in: one, ignore-order: true}
    b: {type: compute-checksum, in: two, ignore-order: true}
    agree: {type: compare-checksums, in: [a, b]}
  fails: [agree, field checksum]

compare-checksums takes only checksums:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    agree: {type: compare-checksums, in: [src, src]}
  wrong: [compute-checksum]

compare-records reports by position, and fails past its limit:
  files: {one: "a,1\nb,2\nc,3\n", two: "a,1\nb,02\nc,3\nd,4\ne,5\n"}
  plan: |
    one: {type: input-file, path: one, format: pairs.dml}
    two: {type: input-file, path: two, format: pairs.dml}
    same: {type: compare-records, in: [one, two], limit: 1}
    dst: {type: output-file, in: same, path: out}
  fails: [record 4 of, input 0 has no record]
  outputs:
    out: |
      same: record 2 of one: field v is "2" in input 0, but "02" in input 1
      same: record 4 of two: input 0 has no record to match this one

compare-records with a key gets back in step, on any layouts:
  files: {one: "a,1\nb,2\nc,3\nd,4\n", two: "a,1\nc,3\nd,5\n"}
  plan: |
    one: {type: input-file, path: one, format: pairs.dml}
    two: {type: input-file, path: two, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: one, layout: 3}
    same: {type: compare-records, in: [dealt, two], key: k, limit: 9}
    dst: {type: output-file, in: same, path: out}
  outputs:
    out: |
      same: record 2 of one: key {k "b"}: input 1 has no record to match this one
      same: record 4 of one: key {k "d"}: field v is "4" in input 0, but "5" in input 1

validate-records looks into vectors and subrecords, and passes absent fields:
  files: {in: "A 1 2\nB\nA 1 x\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(1) kind; if (kind == "A") record decimal(2) n; end[2] items; string(1) newline; end'}
    valid: {type: validate-records, in: src, reject-threshold: never}
    good: {type: output-file, in: valid, path: good}
    why: {type: output-file, in: valid.error, path: why}
  outputs:
    good: "A 1 2\nB\n"
    why: |
      valid: record 3 of in: field items[1].n, value " 1 x": not a valid decimal(2)

validate-records honours maximum_length:
  files: {in: "abc\nabcd\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string("\n", maximum_length = 3) s; end'}
    valid: {type: validate-records, in: src}
  fails: [record 2, maximum_length of 3]
