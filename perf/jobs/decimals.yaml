# Decimal rules on every record, in order. They do not divide, since DuckDB would do that in floating point.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  priced:
    type: reformat
    in: items
    format: record decimal("|") order_id; decimal("|".2) net, gross, fee; decimal("\n".4) margin; end
    transform: |
      out :: reformat(in) = begin
        let decimal("") net = in.price * (1 - in.discount);
        out.net :: net;
        out.gross :: net * (1 + in.tax);
        out.fee :: math_max(decimal_round(in.price * 0.0125, 2), 25.00);
        out.margin :: net - in.quantity * 812.75;
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: priced
    path: ${OUT}
