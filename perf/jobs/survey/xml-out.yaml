# Writes XML, which xml-in checks. Peer: none.
parameters:
  DATA:
  OUT:

components:
  accounts: {type: input-file, path: "${DATA}/accounts.dat", format: accounts.dml}
  result: {type: output-file, in: accounts, path: "${OUT}.xml"}
