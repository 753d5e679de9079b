all mistakes are reported together, each with its place:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    a: {type: sotr, in: src}
    b: {type: sort, in: scr, key: k}
    c: {type: sort, in: src, kye: k}
    d: {type: trash, in: src.rejects}
    e:
      type: reformat
      in: src
      transform: |
        out :: reformat(in) = begin
          out.k :: in.kk;
        end;
    f: {type: trash, in: a}
  wrong:
    - "plan.yaml:3:13: a: unknown component type 'sotr'; did you mean 'sort'?"
    - "plan.yaml:4:23: b: unknown component 'scr'; did you mean 'src'?"
    - "plan.yaml:5:28: c: unknown key 'kye'; did you mean 'key'?"
    - "unknown port 'rejects'; did you mean 'reject'?"
    - "plan.yaml:12:21: e: unknown field 'kk'; did you mean 'k'?"
    - "e: the output field 'v' has no rule"

a circle:
  plan: |
    a: {type: replicate, in: b}
    b: {type: replicate, in: a}
  wrong: ["circle, through a, b"]

records that nothing reads:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
  wrong: ["src: nothing reads", trash]

parameters that are missing or not declared:
  parameters: {DAYS: 1}
  plan: |
    parameters: {DAY: }
    components: {}
  wrong: ["unknown parameter 'DAYS'; did you mean 'DAY'?", "-p DAY=VALUE"]

parameters stay the text that was typed:
  files: {in: "a,1\n"}
  parameters: {C: "x: {y} #${A}"}
  plan: |
    parameters: {A: 007, B: "NO-${A}", C: unused}
    components:
      src: {type: input-file, path: in, format: pairs.dml}
      named: {type: reformat, in: src, transform: 'out :: reformat(in) = begin out.k :: "${B} ${C} $$"; out.v :: 0; end;'}
      dst: {type: output-file, in: named, path: out}
  outputs: {out: "NO-007 x: {y} #${A} $,0\n"}

a syntax error in a file:
  files: {bad.dml: "record\n  string(\",\") k\nend"}
  plan: |
    src: {type: input-file, path: in, format: bad.dml}
  wrong: ["bad.dml:3:1: src: expected ';', but found 'end'"]

text that is not YAML:
  plan: |
    src: {type: input-file
  wrong: ["plan.yaml:3", not valid YAML]

keys of different kinds:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    both: {type: join, in: [src, src], override-key: [k, v]}
  wrong: ["the string 'k' cannot match the decimal 'v'"]

a step that depends on a free order is noted:
  files: {in: "a,1\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    totals: {type: rollup, in: src, key: k, transform: "out :: rollup(in) = begin out.* :: in.*; end;"}
    numbered: {type: reformat, in: totals, transform: "out :: reformat(in) = begin out.k :: in.k; out.v :: next_in_sequence(); end;"}
    some: {type: leading-records, in: numbered, records: 1}
    sorted: {type: sort, in: some, key: v}
    first: {type: dedup-sorted, in: sorted, key: v}
    dst: {type: trash, in: first}
  notes: ["numbered: a rule with state", "some: which records lead", "first: which record is kept", equal sort keys]
