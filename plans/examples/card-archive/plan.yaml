# Adds a day of card transactions to an archive, and then fetches 90 days of history for the disputed accounts.
#
#   abovo mfs create archive disk0 disk1
#   abovo run $EXAMPLE/plan.yaml -p DAY=2031-01-05   and then for 2031-03-30 and 2031-04-20
#   abovo icff consolidate archive/cards.icff        at weekends, with --drop-before to expire old days
parameters:
  DAY:
  DISPUTES: ${PLAN_DIR}/disputes.dat

components:
  # Phase 0 appends the day, without the transactions that the archive has already.
  today:
    type: input-file
    path: ${PLAN_DIR}/${DAY}.dat
    format: transaction.dml
  by_id:
    type: lookup-file
    path: archive/cards.icff
    format: transaction.dml
    key: id
    allow-missing: true
  new:
    type: filter-by-expression
    in: today
    select: '!lookup_match("by_id", id)'
  duplicates:
    type: output-file
    in: new.deselect
    path: duplicates.dat
  dealt:
    type: partition-by-key
    in: new
    key: account
  archive:
    type: output-file
    in: dealt
    path: archive/cards.icff
    key: "{account; day}"
    secondary-keys: id
    append: true

  # Phase 1 sees the archive with the day in it. If it fails, a rerun starts here.
  disputes:
    type: input-file
    path: ${DISPUTES}
    format: record decimal("\n") account; end
    phase: 1
  by_account:
    type: lookup-file
    path: archive/cards.icff
    format: transaction.dml
    key: "{account; day}"
  fetched:
    type: normalize
    in: disputes
    format: transaction.dml
    transform: |
      out :: length(in) = begin
        let date("YYYY-MM-DD") last = "${DAY}";
        out :: lookup_range_count("by_account", in.account, last - 89, in.account, last);
      end;
      out :: normalize(in, index) = begin
        out :: lookup_next("by_account");
      end;
  history:
    type: output-file
    in: fetched
    path: history.dat
