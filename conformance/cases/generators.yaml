create-data makes a record for each index, and rejects by index:
  plan: |
    made:
      type: create-data
      records: 5
      format: pairs.dml
      reject-threshold: never
      transform: 'out :: create(index) = begin out.k :: next_in_sequence(); out.v :: 6 / (index - 2); end;'
    dst: {type: output-file, in: made, path: out}
    bad: {type: output-file, in: made.reject, path: bad}
  outputs: {out: "1,-3\n2,-6\n4,6\n5,3\n", bad: "2\n"}

create-data can make nothing:
  plan: |
    made: {type: create-data, records: 0, format: pairs.dml, transform: 'out :: create(i) = begin out.k :: "a"; out.v :: i; end;'}
    dst: {type: output-file, in: made, path: out}
  outputs: {out: ""}

generated fields follow their settings and defaults:
  plan: |
    made:
      type: generate-records
      records: 3
      format: record decimal(",".2) n; date("YYYYMMDD")(",") day; string(",") s; decimal(",") d = 9; decimal(2) r; string(1) newline; end
      fields: {n: {from: 1, step: -0.75}, day: {from: 20240228, step: 1}, s: [only], r: {from: 7, to: 7}}
    dst: {type: output-file, in: made, path: out}
  outputs: {out: "1.00,20240228,only,9, 7\n0.25,20240229,only,9, 7\n-0.50,20240301,only,9, 7\n"}

a random range reaches both its ends and no further:
  plan: |
    made: {type: generate-records, records: 300, seed: 1, format: pairs.dml, fields: {v: {from: -2, to: 3}}}
    ends: {type: rollup, in: made, key: {}, transform: 'out :: rollup(in) = begin out.k :: min(in.v); out.v :: max(in.v); end;'}
    dst: {type: output-file, in: ends, path: out}
  outputs: {out: "-2,3\n"}

a setting for an unknown field is a plan error:
  plan: |
    made: {type: generate-records, records: 1, format: pairs.dml, fields: {vv: [1]}}
    dst: {type: trash, in: made}
  wrong: ["did you mean 'v'"]

generated vectors and conditional fields agree with the fields that they depend on:
  plan: |
    made:
      type: generate-records
      records: 200
      seed: 3
      fields: {kind: [H, D], inner: {code: [7]}}
      format: &all |
        record
          string(1) kind; decimal(1) n, m;
          if (kind == "D") packed decimal(5,2)[n] amounts; else date("YYYYMMDD") day;
          ebcdic string(m) name; string(integer(1)) note; ebcdic decimal(3, zoned)[2][integer(1)] grid;
          record decimal(2) code; string(",")[2] tags; end inner;
          union decimal(2) number; string(2) text; end either;
        end
    bytes: {type: redefine-format, in: made, format: 'record void(1) b; end'}
    again: {type: redefine-format, in: bytes, format: *all}
    valid: {type: validate-records, in: again}
    same: {type: compare-records, in: [made, valid]}
    seen:
      type: rollup
      in: valid
      key: {}
      format: record decimal(",") records, kinds, longest; decimal("\n") code; end
      transform: |
        out :: rollup(in) = begin
          out.records :: count(1);
          out.kinds :: max(is_defined(in.day)) + max(is_defined(in.amounts));
          out.longest :: max(length_of(in.amounts));
          out.code :: avg(in.inner.code);
        end;
    dst: {type: output-file, in: seen, path: out}
  outputs: {out: "200,2,4,7\n"}
