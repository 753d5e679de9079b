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
