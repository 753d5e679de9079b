# Decimal arithmetic on seven fields of sixteen, after TPC-H query 1.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  sums:
    type: rollup
    in: items
    select: shipped <= "1998-09-02"
    key: [returned, status]
    format: |
      record
        string("|") returned, status;
        decimal("|") n, quantity;
        decimal("|".2) gross;
        decimal("|".4) net;
        decimal("\n".6) billed;
      end
    transform: |
      out :: rollup(in) = begin
        let decimal("") net = in.price * (1 - in.discount);
        out.n :: count(1);
        out.quantity :: sum(in.quantity);
        out.gross :: sum(in.price);
        out.net :: sum(net);
        out.billed :: sum(net * (1 + in.tax));
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: sums
    path: ${OUT}
