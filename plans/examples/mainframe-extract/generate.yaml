# Makes an extract for plan.yaml: for each customer an account with up to three postings, and then a trailer.
parameters:
  OUT:
  CUSTOMERS: 1000

components:
  records:
    type: create-data
    records: $[ 2 * ${CUSTOMERS} + 1 ]
    format: account.cpy
    transform: |
      let decimal("") total = 0;
      type posting_t = record decimal("") booked; decimal("") amount; end;
      out :: create(index) = begin
        let decimal("") n = (index - index % 2) / 2;
        let string("") segment = if (n == ${CUSTOMERS}) "T" else if (index % 2 == 0) "C" else "A";
        let posting_t[int] postings = [vector];
        let int i;
        for (i, i < (if (segment == "A") n % 4 else 0)) begin
          postings = vector_append(postings, [record booked 20270101 + i amount (n * 37 % 20000 - 5000 + i) / 100]);
          total = total + postings[i].amount;
        end
        out.segment_id :: segment;
        out.customer_id :: (if (2 * n < ${CUSTOMERS}) "X" else "1") + string_lpad((string("")) (n % 100000), 5, "0");
        out.customer_union :: if (segment == "C") [record customer [record full_name "Müller, No. " + (string("")) n born if (n % 10 == 0) 0 else 19600101 + n % 28] account NULL trailer NULL]
          else if (segment == "A") [record customer NULL account [record account_no 500000 + n credit_limit 2500] trailer NULL]
          else [record customer NULL account NULL trailer [record total total]];
        out.posting_count :: length_of(postings);
        out.posting :: postings;
      end;
  extract: {type: output-file, in: records, path: "${OUT}", format: account.cpy, framing: rdw}
