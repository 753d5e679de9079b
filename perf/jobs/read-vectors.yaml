# Reads lines that each have a counted vector of subrecords, and sums a member of all their items.
parameters:
  DATA:
  OUT:

components:
  feed:
    type: input-file
    path: ${DATA}/vectors.dat
    format: |
      record
        decimal("|") account, n;
        record string(8) article; decimal("|".2) amount; end[n] lines;
        string("\n") memo;
      end
  total:
    type: rollup
    in: feed
    key: {}
    format: record decimal("\n".2) total; end
    transform: "out :: rollup(in) = begin out.total :: sum(vector_sum(for (i, i < in.n) : in.lines[i].amount)); end;"
  result:
    type: output-file
    in: total
    path: ${OUT}
