# Customer distribution.
components:
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  order_counts:
    type: rollup
    in: orders
    select: not string_like(o_comment, "%special%requests%")
    key: o_custkey
    format: record decimal("|") o_custkey; decimal("\n") c_count; end
    transform: |
      out :: rollup(in) = begin
        out.o_custkey :: in.o_custkey;
        out.c_count :: count(1);
      end;
  customers:
    type: join
    in: [customer, order_counts]
    join-type: left
    driving: 0
    key: c_custkey
    override-key: ["", o_custkey]
    format: record decimal("\n") c_count = 0; end
  distribution:
    type: rollup
    in: customers
    key: c_count
    format: record decimal("|") c_count; decimal("\n") custdist; end
    transform: |
      out :: rollup(in) = begin
        out.c_count :: in.c_count;
        out.custdist :: count(1);
      end;
  sorted: {type: sort, in: distribution, key: [custdist descending, c_count descending]}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
