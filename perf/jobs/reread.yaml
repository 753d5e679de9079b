# Reads what store or store-serial wrote, and keeps a few records.
parameters:
  OUT:

components:
  items: {type: input-file, path: "${OUT}", format: items.dml}
  dear: {type: filter-by-expression, in: items, select: price > 100000}
  all: {type: gather, in: dear}
  result: {type: output-file, in: all, path: /dev/null}
