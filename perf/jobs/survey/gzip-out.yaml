# Writes a file that is compressed with gzip.
parameters:
  DATA:
  OUT:

components:
  accounts: {type: input-file, path: "${DATA}/accounts.dat", format: accounts.dml}
  result: {type: output-file, in: accounts, path: "${OUT}.gz"}
