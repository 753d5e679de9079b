# Reads XML. Peer: none.
parameters:
  DATA:
  OUT:

components:
  accounts: {type: input-file, path: "${DATA}/accounts.xml", format: accounts.dml}
  result: {type: output-file, in: accounts, path: "${OUT}"}
