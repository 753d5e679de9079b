# Returned item reporting.
components:
  nation: {type: lookup-file, path: "${DATA}/nation.dat", format: nation.dml, key: n_nationkey}
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  lineitem: {type: input-file, path: "${DATA}/lineitem.dat", format: lineitem.dml}
  returns:
    type: join
    in: [lineitem, orders]
    select: ['l_returnflag == "R"', 'o_orderdate >= "1993-10-01" and o_orderdate < "1994-01-01"']
    key: l_orderkey
    override-key: ["", o_orderkey]
    format: record decimal("|".2) l_extendedprice, l_discount; decimal("\n") o_custkey; end
  losses:
    type: rollup
    in: returns
    key: o_custkey
    format: record decimal("|") o_custkey; decimal("\n".4) revenue; end
    transform: |
      out :: rollup(in) = begin
        out.o_custkey :: in.o_custkey;
        out.revenue :: sum(in.l_extendedprice * (1 - in.l_discount));
      end;
  customers:
    type: join
    in: [customer, losses]
    driving: 0
    key: c_custkey
    override-key: ["", o_custkey]
    format: |
      record
        decimal("|") c_custkey;
        string("|") c_name;
        decimal("|".4) revenue;
        decimal("|".2) c_acctbal;
        string("|") n_name, c_address, c_phone;
        string("\n") c_comment;
      end
    transform: |
      out :: join(customer, loss) = begin
        out.revenue :: loss.revenue;
        out.n_name :: lookup("nation", customer.c_nationkey).n_name;
        out.* :: customer.*;
      end;
  sorted: {type: sort, in: customers, key: [revenue descending, c_custkey]}
  top: {type: leading-records, in: sorted, records: 20}
  answer: {type: output-file, in: top, path: "${OUT}"}
