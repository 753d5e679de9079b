# A list for each group of sorted input.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  listed:
    type: denormalize-sorted
    in: payments
    key: batch
    format: record decimal("|") batch; string("\n") accounts; end
    transform: |
      type denormalization_type = string(",")[int];
      out :: denormalize(list, in, count) = begin out.index :: count; out.elt :: in.account; end;
      out :: finalize(list, in) = begin out.accounts :: string_join(list, ","); out.* :: in.*; end;
  result: {type: output-file, in: listed, path: "${OUT}"}
