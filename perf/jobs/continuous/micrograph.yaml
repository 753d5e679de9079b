components:
  request: {type: micrograph-input, format: request.dml}
  regions: {type: rollup, in: request, key: region, transform: totals.xfr}
  ranked: {type: sort, in: regions, key: amount descending}
  reply: {type: micrograph-output, in: ranked}
