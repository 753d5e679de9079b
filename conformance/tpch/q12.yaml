# Shipping modes and order priority.
components:
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  late_items:
    type: join
    in: [orders, lineitem]
    select:
      - ""
      - >
        l_shipmode member [vector "MAIL", "SHIP"] and l_receiptdate >= "1994-01-01" and l_receiptdate < "1995-01-01"
        and l_commitdate < l_receiptdate and l_shipdate < l_commitdate
    driving: 0
    key: o_orderkey
    override-key: ["", l_orderkey]
    format: record string("|") l_shipmode; string("\n") o_orderpriority; end
  counts:
    type: rollup
    in: late_items
    key: l_shipmode
    format: record string("|") l_shipmode; decimal("|") high_line_count; decimal("\n") low_line_count; end
    transform: |
      out :: rollup(in) = begin
        let int high = in.o_orderpriority member [vector "1-URGENT", "2-HIGH"];
        out.l_shipmode :: in.l_shipmode;
        out.high_line_count :: count(1, high);
        out.low_line_count :: count(1, not high);
      end;
  sorted: {type: sort, in: counts, key: l_shipmode}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
