normalize gives all of a record's outputs or none:
  files: {in: "a,2\nb,0\nc,9\nd,-1\nskip,1\ne,4\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    many:
      type: normalize
      in: src
      reject-threshold: never
      transform: |
        out :: input_select(in) = begin out :: in.k != "skip"; end;
        out :: length(in) = begin out :: in.v; end;
        out :: normalize(in, i) = begin out.k :: in.k; out.v :: if (i == 7) force_error("seven") else i; end;
        out :: output_select(out1) = begin out :: out1.v != 2; end;
    dst: {type: output-file, in: many, path: out}
    bad: {type: output-file, in: many.reject, path: bad}
  outputs: {out: "a,0\na,1\ne,0\ne,1\ne,3\n", bad: "c,9\nd,-1\n"}

a record may give far more than a batch, in order and in its partition:
  files: {in: "a,3000\nb,1\nc,2000\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src, layout: 2}
    many:
      type: normalize
      in: dealt
      transform: |
        out :: length(in) = begin out :: in.v; end;
        out :: normalize(in, i) = begin out.k :: in.k; out.v :: next_in_sequence(); end;
    ordered: {type: check-order, in: many, key: v}
    sums: {type: rollup, in: many, key: k, transform: 'out :: rollup(in) = begin out.k :: in.k; out.v :: sum(in.v); end;'}
    all: {type: gather, in: sums}
    dst: {type: output-file, in: all, path: out}
  any-order: {out: "a,4501500\nb,1\nc,8001000\n"}

finished is tested before each output, and sees the globals that normalize left:
  files: {in: "a,5\nb,2\nc,9\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    many:
      type: normalize
      in: src
      transform: |
        let decimal("") level = 0;
        out :: finished(in, i) = begin out :: level >= in.v; end;
        out :: normalize(in, i) = begin level = level + 2; out.k :: in.k; out.v :: 10 * level + i; end;
    dst: {type: output-file, in: many, path: out}
  outputs: {out: "a,20\na,41\na,62\nc,80\nc,101\n"}

a temporary carries a balance from one output to the next:
  files: {in: "a,100\nb,0\nc,x\nd,45\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    instalments:
      type: normalize
      in: src
      reject-threshold: never
      transform: |
        type temporary_type = record decimal("") paid; decimal("") owed; end;
        temp :: initialize(in) = begin temp.paid :: 0; temp.owed :: in.v + 0; end;
        out :: finished(temp, in, i) = begin out :: temp.owed == 0; end;
        next :: normalize(temp, in, i) = begin
          next.paid :: if (temp.owed > 40) 40 else temp.owed;
          next.owed :: if (temp.owed > 40) temp.owed - 40 else 0;
        end;
        out :: finalize(temp, in) = begin out.k :: in.k; out.v :: temp.paid; end;
    dst: {type: output-file, in: instalments, path: out}
    bad: {type: output-file, in: instalments.reject, path: bad}
  outputs: {out: "a,40\na,40\na,20\nd,40\nd,5\n", bad: "c,x\n"}

normalize needs to know when to stop:
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    many: {type: normalize, in: src, transform: 'out :: normalize(in, i) = begin out.* :: in.*; end;'}
    dst: {type: trash, in: many}
  wrong: [length(in), "finished(in, index)"]

denormalize-sorted fills a fixed vector, and rejects what overruns it:
  files: {in: "a,1\na,x\na,2\nb,3\nb,4\nb,5\nb,6\nc,7\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    dealt: {type: partition-by-round-robin, in: src, layout: 3}
    wide:
      type: denormalize-sorted
      in: dealt
      key: k
      reject-threshold: never
      format: record string(",") k; decimal(2)[3] vs; string(1) newline; end
      transform: |
        type element_type = decimal(2);
        type denormalization_type = element_type[3];
        out :: initial_denormalization() = begin out :: -1; end;
        out :: denormalize(vs, in, count) = begin out.index :: count; out.elt :: in.v + 0; end;
        out :: finalize(vs, in) = begin out.k :: in.k; out.vs :: vs; end;
    all: {type: merge, in: wide, key: k}
    dst: {type: output-file, in: all, path: out}
    rejects: {type: gather, in: wide.reject}
    bad: {type: output-file, in: rejects, path: bad}
  outputs: {out: "a, 1 2-1\nb, 3 4 5\nc, 7-1-1\n"}
  any-order: {bad: "a,x\nb,6\n"}

denormalize-sorted can read its vector and keep a temporary:
  files: {in: "a,1\na,2\na,1\na,3\nb,4\n"}
  plan: |
    src: {type: input-file, path: in, format: pairs.dml}
    wide:
      type: denormalize-sorted
      in: src
      key: k
      format: record string(",") distinct; decimal("\n") total; end
      transform: |
        type element_type = record string("") digit; end;
        type denormalization_type = element_type[integer(4)];
        type temporary_type = record decimal("") total; end;
        next :: rollup(temp, in) = begin next.total :: temp.total + in.v; end;
        out :: denormalize(temp, seen, in, count) = begin
          out.index :: length_of(seen);
          out.elt.digit :: in.v;
          out.update :: count == 0 or seen[0].digit != (string("")) in.v;
        end;
        out :: finalize(temp, seen, in) = begin
          out.distinct :: string_join(for (i, i < length_of(seen)) : seen[i].digit, "+");
          out.total :: temp.total;
        end;
    dst: {type: output-file, in: wide, path: out}
  outputs: {out: "1+2+3,7\n4,4\n"}
