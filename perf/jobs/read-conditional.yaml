# Reads lines of three kinds, and sums a field of one kind.
parameters:
  DATA:
  OUT:

components:
  feed:
    type: input-file
    path: ${DATA}/conditional.dat
    format: |
      record
        string("|") kind;
        if (kind == "D") begin
          decimal("|") account; date("YYYYMMDD")("|") day; decimal("|".2) amount; string("\n") memo;
        end
        else if (kind == "H") string("\n") title;
        else decimal("\n") rows;
      end
  total:
    type: rollup
    in: feed
    key: {}
    format: record decimal("\n".2) total; end
    transform: "out :: rollup(in) = begin out.total :: sum(in.amount); end;"
  result:
    type: output-file
    in: total
    path: ${OUT}
