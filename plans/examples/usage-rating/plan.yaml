parameters:
  CALLS: calls/*.gz
  WAYS: 4

components:
  subscribers:
    type: lookup-file
    path: ${PLAN_DIR}/subscribers.dat
    format: record decimal(",") account; string(",") plan, region; decimal("\n") allowance; end
    key: account
  tariffs:
    type: lookup-file
    path: ${PLAN_DIR}/tariffs.dat
    format: record string(",") plan, kind; date("YYYY-MM-DD")(",") first_day, last_day; decimal("\n") price; end
    key: "{plan; kind; first_day interval_bottom; last_day interval_top}"
  kinds:
    type: lookup-file
    path: ${PLAN_DIR}/kinds.dat
    format: record string(",") kind; string("\n") pattern; end
    key: "{pattern regex}"

  calls:
    type: input-file
    path: ${CALLS}
    partitioned: true
    format: record decimal(",") id, account; date("YYYY-MM-DD")(",") day; string(",") time, number; decimal("\n") minutes; end
  by account: {type: partition-by-key-and-sort, in: calls, key: [account, id], layout: "${WAYS}"}
  once: {type: dedup-sorted, in: by account, key: [account, id]}
  in time: {type: sort-within-groups, in: once, major-key: account, minor-key: [day, time]}

  priced:
    type: reformat
    in: in time
    reject-threshold: {limit: 10, ramp: 0.001}
    format: record decimal(",") id, account, minutes, allowance, price; string("\n") region; end
    transform: |
      out :: reformat(in) = begin
        out.allowance :: lookup_local("subscribers", in.account).allowance;
        out.region :: lookup_local("subscribers", in.account).region;
        out.price :: lookup("tariffs", lookup_local("subscribers", in.account).plan, lookup("kinds", in.number).kind, in.day).price;
        out.* :: in.*;
      end;
  charged:
    type: scan
    in: priced
    key: account
    format: record decimal(",") id, account; string(",") region; decimal("\n".2) charge; end
    transform: |
      out :: scan(in) = begin
        out.charge :: math_min(in.minutes, math_max(0, sum(in.minutes) - in.allowance)) * in.price;
        out.* :: in.*;
      end;

  # Each partition's totals first, so that one large account costs no more than its share.
  partial:
    type: rollup
    in: charged
    key: region
    per-partition: true
    format: record string(",") region; decimal(",") calls; decimal("\n".2) charge; end
    transform: "out :: rollup(in) = begin out.region :: in.region; out.calls :: count(1); out.charge :: sum(in.charge); end;"
  partials: {type: gather, in: partial}
  by region: {type: sort, in: partials, key: region}
  totals:
    type: rollup
    in: by region
    key: region
    sorted-input: true
    transform: "out :: rollup(in) = begin out.region :: in.region; out.calls :: sum(in.calls); out.charge :: sum(in.charge); end;"
  regions: {type: output-file, in: totals, path: regions.dat}

  all: {type: merge, in: charged, key: account}
  rated: {type: output-file, in: all, path: rated.dat}
  failed: {type: concatenate, in: priced.reject}
  unrated: {type: output-file, in: failed, path: unrated.dat}
