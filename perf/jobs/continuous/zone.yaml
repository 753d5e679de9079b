parameters: {DIR: }
components:
  sales: {type: subscribe, landing-zone: "${DIR}/zone", format: ../sales.dml, until: drained, settle: 0, keep-files: false}
  regions: {type: continuous-rollup, in: sales, key: region, transform: totals.xfr}
  result: {type: output-file, in: regions, path: "${DIR}/result", append: true}
