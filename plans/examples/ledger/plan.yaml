parameters:
  DAY:
  IN: ${PLAN_DIR}
  SENT: sent

components:
  postings:
    type: input-file
    path: ${IN}/postings.dat
    format: record decimal(",") account; string(",") entity; decimal("\n".2) amount; end
  balances:
    type: input-file
    path: ${IN}/balances.dat
    format: record decimal(",") account_no; decimal("\n".2) opening; end
  settlements:
    type: input-file
    path: ${IN}/settlements.dat
    format: record decimal(",") payer; decimal("\n".2) settled; end
  entities:
    type: input-file
    path: ${IN}/entities.dat
    format: record string("\n") entity; end

  matched:
    type: join
    in: [postings, balances, settlements]
    key: account
    override-key: ["", account_no, payer]
    record-required: [true, true, true]
    maintain-order: true
    format: record string(",") entity; decimal(",") account; decimal("\n".2) closing; end
    transform: |
      out :: join(posting, balance, settlement) = begin
        out.closing :: balance.opening + posting.amount - settlement.settled;
        out.* :: posting.*;
      end;
  lone postings: {type: output-file, in: matched.unused0, path: "${DAY}/breaks-postings.dat"}
  lone balances: {type: output-file, in: matched.unused1, path: "${DAY}/breaks-balances.dat"}
  lone settlements: {type: output-file, in: matched.unused2, path: "${DAY}/breaks-settlements.dat"}

  ranges: {type: partition-by-range, in: matched, key: account, layout: 4}
  sorted: {type: sort, in: ranges, key: account}
  entries: {type: concatenate, in: sorted}

  headers:
    type: reformat
    in: entities
    format: &line record string(",") entity; string(30) text; string(1) newline = "\n"; end
    transform: |
      out :: reformat(in) = begin
        out.entity :: in.entity;
        out.text :: string_concat("H", in.entity, "${DAY}");
      end;
  details:
    type: reformat
    in: entries
    format: *line
    transform: |
      out :: reformat(in) = begin
        out.entity :: in.entity;
        out.text :: string_concat("D", string_lpad((string("")) in.account, 8), string_lpad((string("")) in.closing, 12));
      end;
  sums:
    type: rollup
    in: entries
    key: entity
    format: record string(",") entity; decimal(",") entries, accounts; decimal("\n".2) total; end
    transform: |
      out :: rollup(in) = begin
        out.entity :: in.entity;
        out.entries :: count(1);
        out.accounts :: sum(in.account);
        out.total :: sum(in.closing);
      end;
  trailers:
    type: join
    in: [entities, sums]
    key: entity
    join-type: full-outer
    format: *line
    transform: |
      out :: join(known, sums) = begin
        out.entity :: if (is_null(known)) force_error(string_concat("there is no entity ", sums.entity)) else known.entity;
        out.text :: string_concat("T", string_lpad((string("")) first_defined(sums.entries, 0), 5),
          string_lpad((string("")) (decimal("".2)) first_defined(sums.total, 0), 12),
          string_lpad((string("")) first_defined(sums.accounts, 0), 12));
      end;
  lines: {type: concatenate, in: [headers, details, trailers]}
  outbound:
    type: write-multiple-files
    in: lines
    path: ${DAY}/outbound
    filename: string_concat(entity, ".dat")
    format: record string(30) text; string(1) newline = "\n"; end

  transfer:
    type: run-program
    phase: 1
    command: [sh, -c, 'mkdir -p "$$1" && cp "$$2"/*.dat "$$1"', transfer, "${SENT}/${DAY}", "${DAY}/outbound"]
