# Pricing summary report.
components:
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  totals:
    type: rollup
    in: lineitem
    select: l_shipdate <= (date("YYYY-MM-DD")) "1998-12-01" - 90
    key: [l_returnflag, l_linestatus]
    format: |
      record
        string("|") l_returnflag, l_linestatus;
        decimal("|") sum_qty;
        decimal("|".2) sum_base_price;
        decimal("|".4) sum_disc_price;
        decimal("|".6) sum_charge, avg_qty, avg_price, avg_disc;
        decimal("\n") count_order;
      end
    transform: |
      out :: rollup(in) = begin
        let decimal("") discounted = in.l_extendedprice * (1 - in.l_discount);
        out.sum_qty :: sum(in.l_quantity);
        out.sum_base_price :: sum(in.l_extendedprice);
        out.sum_disc_price :: sum(discounted);
        out.sum_charge :: sum(discounted * (1 + in.l_tax));
        out.avg_qty :: avg(in.l_quantity);
        out.avg_price :: avg(in.l_extendedprice);
        out.avg_disc :: avg(in.l_discount);
        out.count_order :: count(1);
        out.* :: in.*;
      end;
  sorted: {type: sort, in: totals, key: [l_returnflag, l_linestatus]}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
