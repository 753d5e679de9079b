parameters:
  IN:
  OUT:

components:
  items: {type: input-file, path: "${IN}", format: items.dml}
  result: {type: output-file, in: items, path: "${OUT}", format: items.cpy}
