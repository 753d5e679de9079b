# Running totals of files as they are dropped.
parameters: {DIR: }
components:
  sales: {type: subscribe, landing-zone: "${DIR}/zone", format: ../sales.dml, keep-files: false}
  regions: {type: continuous-rollup, in: sales, key: region, transform: totals.xfr}
  running:
    type: continuous-scan
    in: regions
    key: region
    state: ${DIR}/state
    transform: "out :: scan(in) = begin out.amount :: sum(in.amount); out.* :: in.*; end;"
  result: {type: output-file, in: running, path: "${DIR}/result", append: true}
