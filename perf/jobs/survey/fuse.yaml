# Pairs two flows by position.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  again: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  paired:
    type: fuse
    in: [payments, again]
    format: record decimal("|") id; string("|") account; decimal("\n".2) amount; end
    transform: |
      out :: fuse(in0, in1) = begin
        out.amount :: in0.amount + in1.amount;
        out.* :: in0.*;
      end;
  result: {type: output-file, in: paired, path: "${OUT}"}
