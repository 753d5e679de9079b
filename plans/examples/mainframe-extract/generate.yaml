# Makes an extract for plan.yaml: for each customer an account with up to three postings, and then a trailer.
parameters:
  OUT:
  CUSTOMERS: 1000

components:
  details:
    type: create-data
    records: $[ 2 * ${CUSTOMERS} ]
    format: account.cpy
    transform: |
      out :: create(index) = begin
        let decimal("") n = (index - index % 2) / 2;
        let int postings = if (index % 2 == 0) 0 else n % 4;
        // Of ten customers, one was born on a date of zeros and one on low-values.
        let string("") born = if (n % 10 == 0) "00000000" else if (n % 10 == 5) "\0\0\0\0\0\0\0\0" else (string(8)) (19600101 + n % 28);
        out.segment_id :: if (index % 2 == 0) "C" else "A";
        out.customer_id :: (if (2 * n < ${CUSTOMERS}) "X" else "1") + string_lpad((string("")) (n % 100000), 5, "0");
        out.customer_union :: if (index % 2 == 0) [record customer [record full_name "Müller, No. " + (string("")) n born born] account NULL]
          else [record customer NULL account [record account_no 500000 + n credit_limit 2500]];
        out.posting_count :: postings;
        out.posting :: for (i, i < postings) : [record booked (if (n % 7 == 0) 0 else 20270101 + i) amount (n * 37 % 20000 - 5000 + i) / 100];
      end;
  totals:
    type: rollup
    in: details
    key: {}
    format: trailer.cpy
    transform: |
      out :: rollup(in) = begin
        out.segment_id :: "T";
        out.records :: count(1);
        out.total :: sum(if (in.posting_count == 0) 0 else vector_sum(for (i, i < in.posting_count) : in.posting[i].amount));
        out.posting_count :: 0;
      end;
  extract: {type: output-file, in: details, path: "${OUT}", format: account.cpy, framing: rdw}
  trailer: {type: output-file, in: totals, phase: 1, path: "${OUT}", format: trailer.cpy, framing: rdw, append: true}
