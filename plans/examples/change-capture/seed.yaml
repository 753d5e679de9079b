# Makes the tables, and fills the source table as it stood on a day.
parameters:
  DAY:

components:
  schema: {type: run-sql, db: warehouse.dbc, sql: schema.sql}
  rows: {type: input-file, phase: 1, path: "${PLAN_DIR}/customers-${DAY}.dat", format: customer.dml}
  load: {type: output-table, in: rows, db: warehouse.dbc, table: customers, truncate: true}
