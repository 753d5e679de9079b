a sandbox, defaults and expressions:
  files:
    in: "a,1\n"
    sandbox.yaml: "parameters:\n  A: sandbox\n  B: sandbox\n  DML: ${PROJECT_DIR}/pairs.dml\n  UNUSED: ${env:NO_SUCH_VARIABLE}\n  OPEN:\n"
  parameters: {C: "$[ 1 ]"}
  plan: |
    parameters:
      A:
      B: 007
      C: plan
      D: $[ string_upcase("${A}]") ]-$[ [vector 4, 5][1] * ${B} ]
    components:
      src: {type: input-file, path: in, format: "${DML}"}
      named: {type: reformat, in: src, transform: 'out :: reformat(in) = begin out.k :: "${A} ${B} ${C} ${D} $$[]"; out.v :: $[ 6 * 7 ]; end;'}
      dst: {type: output-file, in: named, path: out}
  outputs: {out: "sandbox 007 $[ 1 ] SANDBOX]-35 $[],42\n"}

expressions that cannot be worked out:
  plan: |
    a: {type: input-file, path: "in$[ 1 / 0 ]", format: pairs.dml}
    b: {type: input-file, path: "in$[ 1", format: pairs.dml}
    c: {type: input-file, path: "in${PROJECT_DIR}", format: pairs.dml}
    d: {type: trash, in: a, condition: ""}
  wrong: [division by zero, "has no closing ]", nearest sandbox.yaml, condition is empty]

a false condition passes a flow through, or takes its branch away:
  files: {in: "b,1\na,2\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    sorted: {type: sort, in: src, key: k, condition: 1 > 2}
    same: {type: reformat, in: sorted, format: pairs.dml, transform: "${env:NO_SUCH_VARIABLE}", condition: no}
    kept: {type: filter-by-expression, in: same, select: v > 0, condition: '"x" == "x"'}
    other: {type: reformat, in: src, format: 'record string("\n") k; end', condition: false}
    lost: {type: output-file, in: other, path: lost}
    rejected: {type: output-file, in: same.reject, path: rejected}
    missing: {type: input-file, path: nowhere, format: pairs.dml}
    extra: {type: input-file, path: nowhere, format: pairs.dml, condition: 0}
    joined: {type: join, in: [missing, extra], key: k}
    all: {type: concatenate, in: [joined, kept]}
    dst: {type: output-file, in: all, path: out}
  outputs: {out: "b,1\na,2\n"}
  absent: [lost, rejected]

subgraphs nest, take parameters, and have labels of their own:
  files:
    in: "a,1\nb,5\nc,9\n"
    lib/band.yaml: |
      parameters: {LOW: , HIGH: 100}
      components:
        src: {type: subgraph, in: input, plan: test.yaml, parameters: {TEST: "v > ${LOW}"}}
        upper: {type: subgraph, in: src, plan: test.yaml, parameters: {TEST: "v < ${HIGH}"}}
      out: upper
    lib/test.yaml: |
      parameters: {TEST: }
      components:
        src: {type: filter-by-expression, in: input, select: "${TEST}"}
      out: src.out
    lib/pair.yaml: |
      components:
        both: {type: join, in: input, key: k, maintain-order: true, transform: sum.xfr}
      out: both
    lib/sum.xfr: "out :: join(a, b) = begin out.k :: a.k; out.v :: a.v + b.v; end;"
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    high: {type: subgraph, in: src, plan: lib/band.yaml, parameters: {LOW: 2}}
    low: {type: subgraph, in: src, plan: lib/band.yaml, parameters: {LOW: 0, HIGH: 6}, phase: 1}
    skipped: {type: subgraph, in: low, plan: lib/band.yaml, parameters: {LOW: 99}, condition: false}
    summed: {type: subgraph, in: [high, skipped], plan: lib/pair.yaml}
    dst: {type: output-file, in: summed, path: out}
  outputs: {out: "b,10\n"}

mistakes in subgraphs:
  files:
    self.yaml: "components:\n  again: {type: subgraph, plan: self.yaml}\n"
    needs.yaml: "parameters: {N: }\ncomponents:\n  end: {type: trash, in: input}\n"
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    a: {type: subgraph, plan: self.yaml}
    b: {type: subgraph, in: src, plan: needs.yaml, parameters: {M: 1}}
    c: {type: subgraph, plan: needs.yaml, parameters: {N: 1}}
    d: {type: trash, in: c}
  wrong: [does one embed itself, "unknown parameter 'M'", "N has no value; give it under 'parameters'", "has no 'in'", and that names none]

a dollar sign in a copybook is no parameter:
  files:
    r.cpy: "       01 R.\n           05 A PIC $$$9.\n           05 B PIC X.\n"
    in: " $12x  $3y $45z$678w"
  plan: |
    src: {type: input-file, path: in, format: r.cpy, charset: US-ASCII}
    dst: {type: output-file, in: src, path: out, format: 'record string("\n") b; end'}
  outputs: {out: "x\ny\nz\nw\n"}
