# A test, an extraction and a replacement by regular expression on every record, in order.
parameters:
  DATA:
  OUT:

components:
  orders:
    type: input-file
    path: ${DATA}/orders.dat
    format: orders.dml
  matched:
    type: reformat
    in: orders
    format: record decimal("|") order_id, special; string("|") clerk; string("\n") remark; end
    transform: |
      out :: reformat(in) = begin
        out.special :: re_index(in.remark, "(special|pending) [a-z]+s") > 0;
        out.clerk :: re_get_match(in.clerk, "[1-9][0-9]*");
        out.remark :: re_replace(in.remark, "[.,;:!?-]+ *", "_");
        out.* :: in.*;
      end;
  result:
    type: output-file
    in: matched
    path: ${OUT}
