# A sort of records with 500 fields.
parameters:
  DATA:
  OUT:

components:
  wide: {type: input-file, path: "${DATA}/wide.dat", format: wide.dml}
  sorted: {type: sort, in: wide, key: [n15, n31, n47]}
  result: {type: output-file, in: sorted, path: "${OUT}"}
