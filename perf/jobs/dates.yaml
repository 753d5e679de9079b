# Date rules on every record, in order.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  dated:
    type: reformat
    in: items
    format: |
      record
        decimal("|") order_id, period, weekday, days_late;
        date("DD/MM/YYYY")("|") renewal;
        date("DD MMM YYYY")("\n") due;
      end
    transform: |
      out :: reformat(in) = begin
        out.period :: date_year(in.shipped) * 100 + date_month(in.shipped);
        out.weekday :: date_day_of_week(in.received);
        out.days_late :: date_difference_days(in.received, in.promised);
        out.renewal :: date_add_months(in.shipped, 18);
        out.due :: in.received + 45;
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: dated
    path: ${OUT}
