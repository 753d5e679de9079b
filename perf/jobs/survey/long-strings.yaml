# String functions on long text that is not ASCII.
parameters:
  DATA:
  OUT:

components:
  notes: {type: input-file, path: "${DATA}/notes.dat", format: notes.dml}
  tidied:
    type: reformat
    in: notes
    format: record decimal("|") id, place; string("|") title, excerpt; string("\n") body; end
    transform: |
      out :: reformat(in) = begin
        out.place :: string_index(in.body, "請求書 the");
        out.title :: string_upcase(in.title);
        out.excerpt :: string_substring(in.body, 50, 40);
        out.body :: string_replace(string_upcase(in.body), "МОСКВА", "MOW");
        out.* :: in.*;
      end;
  result: {type: output-file, in: tidied, path: "${OUT}"}
