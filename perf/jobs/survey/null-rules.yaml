# Rules that meet NULL, and fall back by priority.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  netted:
    type: reformat
    in: payments
    format: record decimal("|") id; decimal("|".2) net = NULL(""); decimal("|") days = NULL(""); date("\n") valued; end
    transform: |
      out :: reformat(in) = begin
        out.net :: in.amount - in.fee;
        out.days :: in.settled - in.booked;
        out.valued :1: in.settled;
        out.valued :2: in.booked + 2;
        out.* :: in.*;
      end;
  result: {type: output-file, in: netted, path: "${OUT}"}
