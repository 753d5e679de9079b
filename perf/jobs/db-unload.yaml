parameters:
  DATA:

components:
  entries: {type: input-table, db: "${DATA}/ledger.dbc", table: ledger, format: ledger.dml}
  file: {type: output-file, in: entries, path: "${DATA}/unloaded.dat"}
