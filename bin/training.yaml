# The launcher runs this once after a build, so that the JVM can cache the classes that most jobs load.
parameters:
  OUT:

components:
  sales:
    type: input-file
    path: ${PLAN_DIR}/../plans/examples/sales-by-state/sales.dat
    format: ../plans/examples/sales-by-state/sales.dml
  recent: {type: filter-by-expression, in: sales, select: 'sale_date > (date("YYYYMMDD")) "20270101" && state_code != "WA"'}
  taxed:
    type: reformat
    in: recent
    reject-threshold: {limit: 1, ramp: 0.1}
    transform: |
      out :: reformat(in) = begin
        let decimal("") rate = 1.05;
        out.state_code :: string_upcase(string_lrtrim(in.state_code));
        out.sale_amount :1: if (in.sale_amount > 0) in.sale_amount * rate;
        out.* :: in.*;
      end;
  totals:
    type: rollup
    in: taxed
    key: state_code
    transform: |
      out :: rollup(in) = begin
        out.sale_amount :: sum(in.sale_amount) / count(1);
        out.sale_date :: max(in.sale_date);
        out.* :: in.*;
      end;
  dealt: {type: partition-by-key, in: sales, key: state_code, layout: 2}
  joined: {type: join, in: [dealt, totals], key: state_code, join-type: full-outer, max-core: 64m}
  sorted: {type: sort, in: joined, key: "{state_code; sale_date descending}"}
  running:
    type: scan
    in: sorted
    key: state_code
    sorted-input: true
    transform: |
      type temporary_type = record decimal("") total; end;
      temp :: scan(temp, in) = begin temp.total :: temp.total + in.sale_amount; end;
      out :: finalize(temp, in) = begin out.sale_amount :: temp.total; out.* :: in.*; end;
  merged: {type: merge, in: running, key: state_code}
  result: {type: output-file, in: merged, path: "${OUT}"}

  table: {type: output-file, in: sales, path: "${OUT}.csv"}
  columns: {type: output-file, in: sales, path: "${OUT}.parquet"}
  states: {type: lookup-file, path: "${OUT}.csv", format: ../plans/examples/sales-by-state/sales.dml, key: state_code}
  reread: {type: input-file, path: "${OUT}.parquet", format: ../plans/examples/sales-by-state/sales.dml, phase: 1}
  known: {type: filter-by-expression, in: reread, select: 'lookup_match("states", state_code) && re_index(state_code, "[A-Z]+")'}
  end: {type: trash, in: known}

  # Enough records for what only larger jobs do: mapping, huge pages, spills, direct writes and live counters.
  many:
    type: create-data
    records: 400000
    format: record decimal("|") id; decimal("|".2) amount; string("\n") note; end
    transform: |
      out :: create(index) = begin
        out.id :: index * 7919 % 400009;
        out.amount :: index / 7;
        out.note :: string_substring("a note of a usual length, which makes a record", 1, 30 + index % 9);
      end;
  stored: {type: output-file, in: many, path: "${OUT}.many"}
  mapped: {type: input-file, path: "${OUT}.many", format: 'record decimal("|") id; decimal("|".2) amount; string("\n") note; end', phase: 1}
  grouped:
    type: rollup
    in: mapped
    key: id
    select: string_like(note, "%usual%") && id % 2 member [vector 0, 1]
    transform: 'out :: rollup(in) = begin out.amount :: min(in.amount); out.* :: in.*; end;'
  matched: {type: join, in: [grouped, mapped], key: id}
  spilled: {type: sort, in: matched, key: amount descending, max-core: 20m}
  distinct: {type: dedup-sorted, in: spilled, key: amount descending}
  leading: {type: leading-records, in: distinct, records: 10}
  last: {type: trash, in: leading}
