# Change capture into a type 2 dimension. See README.md.
parameters:
  DAY:
  SNAPSHOT: customers.snapshot

components:
  customers: {type: input-table, db: warehouse.dbc, table: customers, format: customer.dml}
  sorted: {type: partition-by-key-and-sort, in: customers, key: id, layout: 4}
  newest-first: {type: sort-within-groups, in: sorted, major-key: id, minor-key: [updated_at descending, name, city]}
  today: {type: dedup-sorted, in: newest-first, key: id, keep: first}
  yesterday: {type: input-file, path: "${SNAPSHOT}", format: customer.dml, allow-missing: true}

  compared:
    type: join
    in: [today, yesterday]
    key: id
    join-type: full-outer
    transform: classify.xfr
    format: record string("|") action; decimal("|") id; string("|") name = NULL(""); string("\n") city = NULL(""); end
  all: {type: gather, in: compared}

  guard:
    type: rollup
    in: all
    key: "{}"
    format: record decimal("\n") deletes; end
    transform: |
      out :: rollup(in) =
      begin
        out.deletes :: if (20 * sum(in.action == "delete") > sum(in.action != "insert"))
                         force_error("more than 5% of the customers are gone")
                       else sum(in.action == "delete");
      end;
  guarded: {type: trash, in: guard}

  # Numbered in the order of their ids, so that the keys depend on the data alone.
  arrivals: {type: filter-by-expression, in: all, select: 'action member [vector "insert", "change"]'}
  highest:
    type: input-table
    db: warehouse.dbc
    query: select coalesce(max(customer_key), 0) as highest from customer_dim
    format: record decimal("\n") highest; end
  based:
    type: join
    in: [arrivals, highest]
    key: "{}"
    format: record decimal("|") highest; decimal("|") id; string("|") name; string("\n") city = NULL(""); end
  ordered: {type: sort, in: based, key: id}
  versions:
    type: reformat
    in: ordered
    format: |
      record
        decimal("|") customer_key; decimal("|") id; string("|") name; string("|") city = NULL(""); date("\n") valid_from;
      end
    transform: |
      out :: reformat(in) =
      begin
        out.customer_key :: in.highest + next_in_sequence();
        out.valid_from :: "${DAY}";
        out.* :: in.*;
      end;

  close-versions:
    type: update-table
    phase: 1
    in: all
    select: action member [vector "change", "delete"]
    db: warehouse.dbc
    sql: update customer_dim set valid_to = :DAY where id = :id and valid_to is null
  add-versions: {type: output-table, phase: 1, in: versions, db: warehouse.dbc, table: customer_dim}

  merged: {type: merge, in: today, key: id}
  promote: {type: output-file, phase: 2, in: merged, path: "${SNAPSHOT}"}
