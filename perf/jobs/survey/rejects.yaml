# Rejects 10% of the records. Abovo writes those and their errors too, and DuckDB does not.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  priced:
    type: reformat
    in: payments
    reject-threshold: never
    format: record decimal("|") id; string("|") account; decimal("\n".2) margin; end
    transform: |
      out :: reformat(in) = begin
        out.margin :: (decimal("".2)) in.quoted - in.amount;
        out.* :: in.*;
      end;
  rejects: {type: output-file, in: priced.reject, path: "${OUT}-rejects"}
  errors: {type: output-file, in: priced.error, path: "${OUT}-errors"}
  result: {type: output-file, in: priced, path: "${OUT}"}
