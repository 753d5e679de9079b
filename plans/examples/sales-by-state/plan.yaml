# Total sales per state, printed in the order of the states.
parameters:
  IN: ${PLAN_DIR}/sales.dat
  OUT: "-"

components:
  sales:
    type: input-file
    path: ${IN}
    format: sales.dml
  totals:
    type: rollup
    in: sales
    key: state_code
    transform: totals.xfr
    format: record string(",") state_code; decimal(",") sales; decimal("\n".2) total; end
  sorted:
    type: sort
    in: totals
    key: state_code
  report:
    type: output-file
    in: sorted
    path: ${OUT}
