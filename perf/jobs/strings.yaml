# String rules on every record, in order.
parameters:
  DATA:
  OUT:

components:
  orders:
    type: input-file
    path: ${DATA}/orders.dat
    format: orders.dml
  tidied:
    type: reformat
    in: orders
    format: record decimal("|") order_id, at; string("|") clerk, urgency, first_word; string("\n") remark; end
    transform: |
      out :: reformat(in) = begin
        out.at :: string_index(in.remark, "the");
        out.clerk :: string_lpad(string_substring(in.clerk, 12, 4), 8, "*");
        out.urgency :: string_downcase(string_replace(in.urgency, "-", ": "));
        out.first_word :: string_split(string_ltrim(in.remark), " ")[0];
        out.remark :: string_upcase(string_lrtrim(in.remark));
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: tidied
    path: ${OUT}
