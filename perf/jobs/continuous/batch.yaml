parameters: {DIR: }
components:
  sales: {type: input-file, path: "${DIR}/zone/*", format: ../sales.dml}
  regions: {type: rollup, in: sales, key: region, transform: totals.xfr}
  result: {type: output-file, in: regions, path: "${DIR}/result", append: true}
