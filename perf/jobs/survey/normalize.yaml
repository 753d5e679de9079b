# A record for each item of a list.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  tagged:
    type: normalize
    in: payments
    format: record decimal("|") id; decimal("|".2) amount; string("\n") tag; end
    transform: |
      out :: length(in) = begin out :: length_of(string_split(in.tags, ",")); end;
      out :: normalize(in, index) = begin out.tag :: string_split(in.tags, ",")[index]; out.* :: in.*; end;
  result: {type: output-file, in: tagged, path: "${OUT}"}
