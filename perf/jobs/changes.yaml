# A full outer join that compares two extracts, field by field.
parameters:
  DATA:
  OUT:

components:
  orders:
    type: input-file
    path: ${DATA}/orders.dat
    format: orders.dml
  orders_later:
    type: input-file
    path: ${DATA}/orders_later.dat
    format: orders.dml
  paired:
    type: join
    in: [orders, orders_later]
    key: order_id
    join-type: full-outer
    format: record decimal("|") order_id; string("\n") change; end
    transform: |
      out :: join(old, new) = begin
        out.change ::
          if (is_null(old)) "added"
          else if (is_null(new)) "removed"
          else if (old.customer_id == new.customer_id && old.state == new.state && old.total == new.total
            && old.ordered == new.ordered && old.urgency == new.urgency && old.clerk == new.clerk
            && old.precedence == new.precedence && old.remark == new.remark) ""
          else "altered";
        out.* :1: old.*;
        out.* :2: new.*;
      end;
  changed:
    type: filter-by-expression
    in: paired
    select: change != ""
  result:
    type: output-file
    in: changed
    path: ${OUT}
