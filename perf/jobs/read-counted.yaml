# Reads binary records with a count before a vector, whose bounds only a walk from the start can find, and sums the items.
parameters:
  DATA:
  OUT:

components:
  feed:
    type: input-file
    path: ${DATA}/counted.dat
    format: big endian record int account; string(short) memo; long[short] cents; end
  total:
    type: rollup
    in: feed
    key: {}
    format: record decimal("\n".2) total; end
    transform: "out :: rollup(in) = begin out.total :: sum(vector_sum(in.cents)) * 0.01; end;"
  result:
    type: output-file
    in: total
    path: ${OUT}
