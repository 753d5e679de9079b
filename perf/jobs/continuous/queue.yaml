parameters: {DIR: }
components:
  sales: {type: subscribe, queue: "${DIR}/queue", subscriber: totals, format: ../sales.dml, until: drained}
  regions: {type: continuous-rollup, in: sales, key: region, transform: totals.xfr}
  result: {type: output-file, in: regions, path: "${DIR}/result", append: true}
