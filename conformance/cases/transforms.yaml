a copied field keeps its bytes and is checked only when used:
  files: {in: "a,007\nb,oops\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    swapped:
      type: reformat
      in: src
      format: record decimal("|") v; decimal("|") chosen; decimal("|") nested; decimal("\n") ok; end
      transform: |
        out :: reformat(in) = begin
          if (in.k != "") out.nested :: in.v;
          out.chosen :: if (in.k == "a") in.v else 1.50;
          out.ok :: is_valid(in.v);
          out.* :: in.*;
        end;
    dst: {type: output-file, in: swapped, path: out}
  outputs: {out: "007|007|007|1\noops|1.5|oops|0\n"}

a field that first_defined picks keeps its bytes:
  files: {in: "a, 11 \nb,\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string(",") k; decimal("\n") v = NULL(""); end'}
    filled: {type: reformat, in: src, format: pairs.dml, transform: "out :: reformat(in) = begin out.k :: in.k; out.v :: first_defined(in.v, 1.50); end;"}
    dst: {type: output-file, in: filled, path: out}
  outputs: {out: "a, 11 \nb,1.5\n"}

the first bad record is named and the old output stays:
  files: {in: "a,1\nb,2\nc,1x\nd,y\ne,5\n", out: "old\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    half: {type: reformat, in: src, transform: "out :: reformat(in) = begin out.v :: in.v / 2; out.* :: in.*; end;"}
    dst: {type: output-file, in: half, path: out}
    bad: {type: output-file, in: half.reject, path: bad}
  fails: ["half: record 3 of", 'field v, value "1x": not a valid decimal', reject-threshold]
  outputs: {out: "old\n", bad: "c,1x\n"}

an earlier record's failure further down comes first:
  files: {in: "a,0\nb,x\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    first: {type: filter-by-expression, in: src, select: v < 9}
    second: {type: filter-by-expression, in: first, select: 1 / v > 0}
    dst: {type: trash, in: second}
  fails: ["second: record 1 of", division by zero]

a limit allows so many rejects:
  files: &three-bad {in: "a,x\nb,1\nc,2\nd,y\ne,z\nf,3\n"}
  parameters: {LIMIT: 3, RAMP: 0}
  plan: &threshold |
    parameters: {LIMIT: , RAMP: }
    components:
      src: {type: input-file, path: in, format: pairs.dml}
      good: {type: filter-by-expression, in: src, select: v > 1, reject-threshold: {limit: "${LIMIT}", ramp: "${RAMP}"}}
      dst: {type: output-file, in: good, path: out}
      low: {type: output-file, in: good.deselect, path: low}
      bad: {type: output-file, in: good.reject, path: bad}
  outputs: {out: "c,2\nf,3\n", low: "b,1\n", bad: "a,x\nd,y\ne,z\n"}

a ramp is judged in record order:
  files: *three-bad
  parameters: {LIMIT: 1, RAMP: 0.25}
  plan: *threshold
  fails: ["record 5 of", reject 3]
  outputs: {bad: "a,x\nd,y\ne,z\n"}
  absent: [out, low]

a NULL select stops a reformat whatever the threshold:
  files: {in: "1\n\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record decimal("\n") v = NULL(""); end'}
    kept: {type: reformat, in: src, select: v > 0, reject-threshold: never}
    dst: {type: trash, in: kept}
  fails: ["kept: record 2", "NULL"]

values that cannot be written back are rejected:
  files: {in: "a|1\nb,c|2\nlengthy|3\nfit     |4\nd|1000\n"}
  plan: |
    src: {type: input-file, path: in, format: 'record string("|") k; decimal("\n") v; end'}
    commas: {type: output-file, in: src, path: commas, format: pairs.dml, reject-threshold: never}
    fixed: {type: output-file, in: src, path: fixed, format: 'record string(3) k; decimal(3) v; string(1) newline; end', reject-threshold: never}
    why: {type: output-file, in: fixed.error, path: why}
  outputs:
    commas: "a,1\nlengthy,3\nfit     ,4\nd,1000\n"
    fixed: "a    1\nb,c  2\nfit  4\n"
    why: |
      fixed: record 3 of in: field k, value "lengthy": too long for string(3); widen the field, or cut the value with a cast
      fixed: record 5 of in: field v, value 1000: too large for decimal(3); widen the field

truncate-strings cuts, but never through a character:
  files: {in: "ab\xc3\xa9,1\n"}
  plan: |
    truncate-strings: true
    components:
      src: {type: input-file, path: in, format: pairs.dml}
      dst: {type: output-file, in: src, path: out, format: record string(3) k; end}
  outputs: {out: "ab "}

output-index routes, and the ports share one sequence:
  files: {in: "a,0\nskip,0\nb,1\nc,5\nd,0\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    route:
      type: reformat
      in: src
      select: k != "skip"
      output-index: in.v
      reject-threshold: never
      outputs:
        - &numbered {transform: "out :: reformat(in) = begin out.k :: in.k; out.v :: next_in_sequence(); end;"}
        - *numbered
    zero: {type: output-file, in: route.out0, path: zero}
    one: {type: output-file, in: route.out1, path: one}
    bad: {type: output-file, in: route.reject, path: bad}
  outputs: {zero: "a,1\nd,3\n", one: "b,2\n", bad: "c,5\n"}

a routing function in a port's transform is not passed over:
  files:
    both.xfr: |
      out :: output_index(in) = begin out :: in.v > 1; end;
      out :: reformat(in) = begin out.* :: in.*; end;
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    split: {type: reformat, in: src, outputs: [{transform: both.xfr}, {transform: both.xfr}]}
    end: {type: trash, in: [split.out0, split.out1]}
  wrong: [split, output_index, "'output-index'"]

output-indexes copies to several ports:
  files: {in: "a,1\nb,2\nc,3\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    route:
      type: reformat
      in: src
      output-indexes: 'switch (in.v) case 1: [vector 1, 0, 1]; case 2: [vector]; default: [vector 1]; end'
      outputs: [{}, {format: record string("\n") k; end}]
    zero: {type: output-file, in: route.out0, path: zero}
    one: {type: output-file, in: route.out1, path: one}
  outputs: {zero: "a,1\n", one: "a\nc\n"}

includes, functions, loops, globals and priorities:
  files:
    in: "ab,12\nc,345\nd,6\n"
    lib/digits.xfr: |
      constant int BASE = ${BASE};
      total :: digit_sum(n) = begin
        let long rest = n;
        let int sum;
        while (rest > 0) begin sum = sum + rest % BASE; rest = rest / BASE; end
        total :: sum;
      end;
    t.xfr: |
      include "lib/digits.xfr";
      let string("") seen = ">";
      out :: reformat(in) = begin
        for (let int i, i < string_length(in.k)) seen = seen + string_substring(in.k, i + 1, 1);
        out.v :2: digit_sum(in.v);
        out.v :1: if (in.v < 10) -1;
        out.k :: seen;
      end;
  plan: |
    parameters: {BASE: 10}
    components:
      src: {type: input-file, path: in, format: pairs.dml}
      summed: {type: reformat, in: src, transform: t.xfr}
      dst: {type: output-file, in: summed, path: out}
  outputs: {out: ">ab,3\n>abc,12\n>abcd,-1\n"}

flows split and mix, and a log has the counts:
  files: {in: "a,1\nb,2\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    copy: {type: replicate, in: src}
    first: {type: filter-by-expression, in: copy, select: v == 1}
    both: {type: output-file, in: [copy, first], path: out}
    log: {type: output-file, in: first.log, path: log, format: 'record string("|") component, event_type; string("\n") event_text; end'}
  any-order: {out: "a,1\na,1\nb,2\n"}
  outputs: {log: "first|start|\nfirst|finish|2 records read, 1 written, 0 rejected\n"}

a product is rounded once:
  files: {in: "a,0.89\nb,-0.9\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    fee: {type: reformat, in: src, format: 'record decimal("\n".2) v; end', transform: "out :: reformat(in) = begin out.v :: in.v * 0.05; end;"}
    dst: {type: output-file, in: fee, path: out}
  outputs: {out: "0.04\n-0.05\n"}
