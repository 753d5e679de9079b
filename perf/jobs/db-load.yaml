parameters:
  DATA:
  THRESHOLD: abort

components:
  entries: {type: input-file, path: "${DATA}/ledger.dat", format: ledger.dml}
  load: {type: output-table, in: entries, db: "${DATA}/ledger.dbc", table: ledger, reject-threshold: "${THRESHOLD}"}
