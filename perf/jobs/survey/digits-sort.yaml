# A sort on a key of 38 digits.
parameters:
  DATA:
  OUT:

components:
  positions: {type: input-file, path: "${DATA}/positions.dat", format: positions.dml}
  sorted: {type: sort, in: positions, key: serial}
  result: {type: output-file, in: sorted, path: "${OUT}"}
