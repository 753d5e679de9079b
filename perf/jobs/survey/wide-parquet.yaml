# Converts each of 500 fields.
parameters:
  DATA:
  OUT:

components:
  wide: {type: input-file, path: "${DATA}/wide.dat", format: wide.dml}
  result: {type: output-file, in: wide, path: "${OUT}.parquet"}
