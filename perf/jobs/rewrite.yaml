# String, date and decimal rules on most records, in order.
parameters:
  DATA:
  OUT:

components:
  items:
    type: input-file
    path: ${DATA}/items.dat
    format: items.dml
  invoiced:
    type: reformat
    in: items
    select: carrier != "RAIL"
    format: |
      record
        decimal("|") order_id, line_no;
        decimal("|".2) tax_due;
        date("DD.MM.YYYY")("|") due;
        decimal("|") days_late;
        string("|") tier, route;
        string("\n") note;
      end
    transform: |
      out :: reformat(in) = begin
        out.tax_due :: in.price * in.tax;
        out.due :: in.received + 30;
        out.days_late :: in.received - in.promised;
        out.tier :: if (in.discount > 0.07) "gold" else if (in.discount > 0.02) "silver" else "none";
        out.route :: string_downcase(in.carrier) + "/" + in.status;
        out.note :: string_lrtrim(in.note);
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: invoiced
    path: ${OUT}
