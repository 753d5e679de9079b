# Reads long cells with quotes in them, and writes JSON.
parameters:
  DATA:
  OUT:

components:
  notes: {type: input-file, path: "${DATA}/notes.csv", format: notes.dml}
  result: {type: output-file, in: notes, path: "${OUT}.jsonl"}
