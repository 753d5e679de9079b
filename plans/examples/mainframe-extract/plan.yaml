# Converts an EBCDIC extract with record descriptor words to UTF-8 files and a table, and proves both to the cent.
parameters:
  IN:
  OUT:

components:
  schema:
    type: run-sql
    db: warehouse.dbc
    sql: create table if not exists postings (account_no integer, line integer, booked date, amount decimal(11, 2))

  extract: {type: input-file, phase: 1, path: "${IN}", format: account.cpy, framing: rdw}
  dealt: {type: partition-by-round-robin, in: extract, layout: 4}

  customers:
    type: reformat
    in: dealt
    select: segment_id == "C"
    format: record string("|") customer_id, full_name; date("YYYY-MM-DD")("\n") born = NULL(""); end
    transform: |
      out :: reformat(in) = begin
        let string("") born = in.customer_union.customer.born;
        out.customer_id :: in.customer_id;
        out.full_name :: string_lrtrim(in.customer_union.customer.full_name);
        // Zeros and low-values mean that the date is not known. Anything else must be a date.
        out.born :: if (born == "00000000" || born == "\0\0\0\0\0\0\0\0") NULL else (date("YYYYMMDD")) born;
      end;
  # EBCDIC puts letters before digits, and UTF-8 after them.
  resorted: {type: sort, in: customers, key: customer_id}
  merged: {type: merge, in: resorted, key: customer_id}
  in_order: {type: check-order, in: merged, key: customer_id}
  customer_file: {type: output-file, in: merged, path: "${OUT}/customers.csv"}

  accounts:
    type: reformat
    in: dealt
    select: segment_id == "A"
    format: record string("|") customer_id; decimal("|".0) account_no; decimal("\n".2) credit_limit; end
    transform: |
      out :: reformat(in) = begin
        out.customer_id :: in.customer_id;
        out.* :: in.customer_union.account.*;
      end;
  sorted_accounts: {type: sort, in: accounts, key: account_no}
  all_accounts: {type: merge, in: sorted_accounts, key: account_no}
  account_file: {type: output-file, in: all_accounts, path: "${OUT}/accounts.csv"}

  postings:
    type: normalize
    in: dealt
    select: segment_id == "A"
    format: posting.dml
    transform: |
      out :: length(in) = begin out :: in.posting_count; end;
      out :: normalize(in, i) = begin
        out.account_no :: in.customer_union.account.account_no;
        out.line :: i + 1;
        out.booked :: if (in.posting[i].booked == 0) NULL else (date("YYYYMMDD")) (string(8)) in.posting[i].booked;
        out.amount :: in.posting[i].amount;
      end;
  sorted_postings: {type: sort, in: postings, key: account_no; line}
  all_postings: {type: merge, in: sorted_postings, key: account_no; line}
  posting_file: {type: output-file, in: all_postings, path: "${OUT}/postings.csv"}

  # The table is read back before it is committed, and must have the checksum of what was sent.
  load: {type: output-table, in: postings, db: warehouse.dbc, table: postings, truncate: true}
  loaded: {type: input-table, phase: 1, db: warehouse.dbc, table: postings, format: posting.dml}
  sent_sum: {type: compute-checksum, in: postings, ignore-order: true}
  loaded_sum: {type: compute-checksum, in: loaded, ignore-order: true}
  same: {type: compare-checksums, in: [sent_sum, loaded_sum]}
  checksum_file: {type: output-file, in: sent_sum, path: "${OUT}/postings.checksum"}

  # What was converted, less what the one trailer says, must leave nothing.
  trailer: {type: redefine-format, in: extract, select: segment_id == "T", format: trailer.cpy}
  due:
    type: create-data
    phase: 1
    records: 1
    format: &control record decimal("|") trailers = 0, records = 0; decimal("\n".2) amount = 0; end
    transform: "out :: create(index) = begin out.trailers :: 1; end;"
  stated:
    type: reformat
    in: trailer
    format: *control
    transform: "out :: reformat(in) = begin out.trailers :: -1; out.records :: -in.records; out.amount :: -in.total; end;"
  customers_seen: {type: reformat, in: merged, format: *control, transform: "out :: reformat(in) = begin out.records :: 1; end;"}
  accounts_seen: {type: reformat, in: all_accounts, format: *control, transform: "out :: reformat(in) = begin out.records :: 1; end;"}
  amounts_seen: {type: reformat, in: all_postings, format: *control}
  strays:
    type: reformat
    in: extract
    select: not (segment_id member [vector "C", "A", "T"])
    format: *control
    transform: 'out :: reformat(in) = begin out.records :: force_error("unknown segment " + in.segment_id); end;'
  difference:
    type: rollup
    in: [due, stated, customers_seen, accounts_seen, amounts_seen, strays]
    key: {}
    transform: |
      out :: rollup(in) = begin
        out.trailers :: if (sum(in.trailers) == 0) 0 else force_error("the extract must have one trailer");
        out.records :: if (sum(in.records) == 0) 0 else force_error("the records are not as many as the trailer says");
        out.amount :: if (sum(in.amount) == 0) 0 else force_error("the postings do not add up to the trailer's total");
      end;
  proof: {type: output-file, in: difference, path: "${OUT}/difference.txt"}
