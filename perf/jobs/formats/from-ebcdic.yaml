parameters:
  IN:
  OUT:

components:
  items: {type: input-file, path: "${IN}", format: items.cpy}
  result: {type: output-file, in: items, path: "${OUT}", format: text.dml}
