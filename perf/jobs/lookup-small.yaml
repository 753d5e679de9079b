# Prices each call from a table of a thousand tariffs.
parameters:
  DATA:
  OUT:

components:
  tariffs:
    type: lookup-file
    path: ${DATA}/tariffs.dat
    format: tariffs.dml
    key: tariff
  calls:
    type: input-file
    path: ${DATA}/calls.dat
    format: calls.dml
  priced:
    type: reformat
    in: calls
    format: record decimal("|") call_id; decimal("|".2) price; string("\n") area; end
    transform: |
      out :: reformat(in) = begin
        out.call_id :: in.call_id;
        out.price :: in.minutes * lookup("tariffs", in.tariff).rate;
        out.area :: lookup("tariffs", in.tariff).area;
      end;
  result:
    type: output-file
    in: priced
    path: ${OUT}
