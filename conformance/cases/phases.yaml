a later phase reads what an earlier one wrote, and flows keep their order, partitions and NULLs:
  mfs: {m: 2}
  files: {in: "a,1\nb,2\nc,3\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src}
    stored: {type: output-file, in: dealt, path: m/x}
    bare: {type: reformat, in: dealt, format: 'record string(",") k = NULL; decimal("\n") v; end', transform: 'out :: reformat(in) = begin out.k :: if (in.v != 2) in.k; out.v :: in.v; end;'}
    reread: {type: input-file, path: m/x, format: pairs.dml, phase: 1}
    named: {type: reformat, in: bare, phase: 5, format: pairs.dml, transform: 'out :: reformat(in) = begin out.k :: first_defined(in.k, "none"); out.v :: this_partition(); end;'}
    all: {type: concatenate, in: [reread, named]}
    dst: {type: output-file, in: all, path: out}
  outputs: {out: "a,1\nc,3\nb,2\na,0\nc,0\nnone,1\n"}

a failure keeps the earlier phase and the rejects, but nothing else of its own:
  files: {in: "a,1\nb,2\nc,x\n", out: old}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    early: {type: output-file, in: src, path: early}
    late: {type: filter-by-expression, in: src, select: v > 0, phase: 1}
    dst: {type: output-file, in: late, path: out}
    bad: {type: output-file, in: late.reject, path: bad}
    why: {type: gather-logs, in: late.error, path: why}
  fails: [record 3 of]
  outputs:
    early: "a,1\nb,2\nc,x\n"
    out: old
    bad: "c,x\n"
    why: "late: record 3 of in: field v, value \"x\": not a valid decimal(\"\\n\")\n"

two checkpointed sorts in one phase, with a flow that passes them by:
  files: {in: "b,1\na,2\nb,0\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    one: {type: checkpointed-sort, in: src, key: v}
    two: {type: checkpointed-sort, in: one, key: k}
    all: {type: concatenate, in: [two, src]}
    dst: {type: output-file, in: all, path: out}
  outputs: {out: "a,2\nb,0\nb,1\nb,1\na,2\nb,0\n"}

a flow cannot go back a phase:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml, phase: 2}
    dst: {type: output-file, in: src, path: out, phase: 1}
  wrong: ["it needs 'src', which is in the later phase 2"]
