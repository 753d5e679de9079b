# Global sales opportunity.
components:
  customer: {type: input-file, path: "${DATA}/customer.dat", format: customer.dml}
  orders: {type: input-file, path: "${DATA}/orders.dat", format: orders.dml}
  candidates:
    type: reformat
    in: customer
    select: string_prefix(c_phone, 2) member [vector "13", "31", "23", "29", "30", "18", "17"]
    format: record decimal("|") c_custkey; string("|") cntrycode; decimal("\n".2) c_acctbal; end
    transform: |
      out :: reformat(in) = begin
        out.cntrycode :: string_prefix(in.c_phone, 2);
        out.* :: in.*;
      end;
  in_credit:
    type: rollup
    in: candidates
    select: c_acctbal > 0
    key: {}
    format: record decimal("\n") balance; end
    transform: "out :: rollup(in) = begin out.balance :: avg(in.c_acctbal); end;"
  average: {type: lookup-file, in: in_credit, key: {}}
  buyers:
    type: join
    in: [candidates, orders]
    select: ['c_acctbal > lookup("average").balance', ""]
    key: c_custkey
    override-key: ["", o_custkey]
  prospects:
    type: rollup
    in: buyers.unused0
    key: cntrycode
    format: record string("|") cntrycode; decimal("|") numcust; decimal("\n".2) totacctbal; end
    transform: |
      out :: rollup(in) = begin
        out.cntrycode :: in.cntrycode;
        out.numcust :: count(1);
        out.totacctbal :: sum(in.c_acctbal);
      end;
  sorted: {type: sort, in: prospects, key: cntrycode}
  answer: {type: output-file, in: sorted, path: "${OUT}"}
