# Converts an EBCDIC extract with record descriptor words to UTF-8 files, and proves its total to the cent.
#   abovo run generate.yaml -p OUT=accounts.vb && abovo run plan.yaml -p IN=accounts.vb -p OUT=converted
parameters:
  IN:
  OUT:

components:
  extract: {type: input-file, path: "${IN}", format: account.cpy, framing: rdw}

  customers:
    type: reformat
    in: extract
    select: segment_id == "C"
    format: record string("|") customer_id, full_name; date("YYYY-MM-DD")("\n") born = NULL(""); end
    transform: |
      out :: reformat(in) = begin
        out.customer_id :: in.customer_id;
        out.full_name :: string_lrtrim(in.customer_union.customer.full_name);
        // Zeros and low-values both mean that the date is not known.
        out.born :: if (is_valid(in.customer_union.customer.born) && in.customer_union.customer.born != 0)
          (date("YYYYMMDD")) (string(8)) in.customer_union.customer.born else NULL;
      end;
  # EBCDIC puts letters before digits, and UTF-8 after them.
  resorted: {type: sort, in: customers, key: customer_id}
  in_order: {type: check-order, in: resorted, key: customer_id}
  customer_file: {type: output-file, in: resorted, path: "${OUT}/customers.csv"}

  postings:
    type: normalize
    in: extract
    format: record string("|") customer_id; decimal("|".0) account_no; date("YYYY-MM-DD")("|") booked; decimal("\n".2) amount; end
    transform: |
      out :: length(in) = begin out :: in.posting_count; end;
      out :: normalize(in, i) = begin
        out.customer_id :: in.customer_id;
        out.account_no :: in.customer_union.account.account_no;
        out.booked :: (date("YYYYMMDD")) (string(8)) in.posting[i].booked;
        out.amount :: in.posting[i].amount;
      end;
  # To load a table instead, use output-table here.
  posting_file: {type: output-file, in: postings, path: "${OUT}/postings.parquet"}

  # The trailer's total, less every posting, must leave nothing.
  owed:
    type: reformat
    in: extract
    select: segment_id == "T"
    format: record decimal("\n".2) amount; end
    transform: "out :: reformat(in) = begin out.amount :: -in.customer_union.trailer.total; end;"
  paid: {type: reformat, in: postings, format: 'record decimal("\n".2) amount; end'}
  difference:
    type: rollup
    in: [owed, paid]
    key: {}
    transform: |
      out :: rollup(in) = begin
        out.amount :: if (sum(in.amount) == 0) 0 else force_error("the postings do not add up to the trailer's total");
      end;
  proof: {type: output-file, in: difference, path: "${OUT}/difference.txt"}
