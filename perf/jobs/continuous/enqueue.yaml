parameters: {DIR: }
components:
  sales: {type: input-file, path: "${DIR}/zone/*", format: ../sales.dml}
  queued: {type: publish, in: sales, queue: "${DIR}/queue"}
