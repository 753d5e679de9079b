# Rules with state, which see their records in order.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  numbered:
    type: reformat
    in: payments
    format: record decimal("|") number; string("|") account; decimal("\n".2) carried; end
    transform: |
      let decimal("") carried = 0;
      out :: reformat(in) = begin
        carried = carried + in.amount;
        out.number :: next_in_sequence();
        out.carried :: carried;
        out.* :: in.*;
      end;
  result: {type: output-file, in: numbered, path: "${OUT}"}
