# Totals per region. Try it with --pset psets/large.yaml, or with -p OUT=totals.dat.
parameters:
  FLOOR: 0
  OUT: "-"

components:
  sales:
    type: input-file
    path: ${DATA}/sales.dat
    format: ${DML}/sales.dml
  counted:
    type: filter-by-expression
    in: sales
    select: amount >= ${FLOOR}
  totals:
    type: rollup
    in: counted
    key: region
    transform: ${XFR}/totals.xfr
  sorted:
    type: sort
    in: totals
    key: region
  report:
    type: output-file
    in: sorted
    path: ${OUT}
