a program runs once for each partition, even an empty one:
  plan: |
    src: {type: input-file, path: in.dat, format: pairs.dml}
    dealt: {type: partition-by-expression, in: src, expression: v, layout: 3}
    count:
      type: run-program
      in: dealt
      command: [sh, -c, 'echo "$ABOVO_PARTITION/$ABOVO_PARTITIONS,$(wc -l)"']
    all: {type: concatenate, in: count}
    out: {type: output-file, in: all, path: out.dat}
  files: {in.dat: "a,2\nb,0\nc,2\n"}
  outputs: {out.dat: "0/3,1\n1/3,0\n2/3,2\n"}

a program's arguments meet no shell, and its bad lines are rejected:
  plan: |
    src: {type: run-program, command: [printf, '%s\n', '* ; `x`,1', short, 'b,2'], format: pairs.dml, reject-threshold: never}
    out: {type: output-file, in: src, path: out.dat}
    why: {type: output-file, in: src.error, path: why.dat}
    bad: {type: output-file, in: src.reject, path: bad.dat}
  outputs: {out.dat: "* ; `x`,1\nb,2\n", bad.dat: "short\n"}

a program's failure shows its standard error:
  plan: |
    src: {type: input-file, path: in.dat, format: pairs.dml}
    step: {type: run-program, in: src, command: [sh, -c, 'cat; echo gave up >&2; exit 4']}
    out: {type: output-file, in: step, path: out.dat}
  files: {in.dat: "a,1\n"}
  fails: ["step: sh ended with exit code 4", gave up]
  absent: [out.dat]

a missing program is named:
  plan: |
    step: {type: run-program, command: [no-such-program]}
  fails: [cannot start no-such-program, PATH]

a command is not a shell line:
  plan: |
    step: {type: run-program, command: tr a-z A-Z}
  wrong: [list of arguments]

no parameter is pasted into SQL:
  plan: |
    parameters: {DAY: x}
    components:
      step: {type: run-sql, db: db.dbc, sql: "delete from t where day = '${DAY}'"}
  wrong: [":NAME", bound]

a bound name must be a field or a parameter:
  plan: |
    src: {type: input-file, path: in.dat, format: pairs.dml}
    step: {type: update-table, in: src, db: db.dbc, sql: "update t set v = :vv::int"}
  wrong: [":vv", "did you mean 'v'"]

a script may not end the phase's transaction:
  plan: |
    step: {type: run-sql, db: db.dbc, sql: "delete from t; /* done */ COMMIT"}
  wrong: ["leave out 'commit'"]

a URL holds no password:
  plan: |
    src: {type: ftp-from, url: "ftp://etl:pass/word@127.0.0.1/a.dat", format: pairs.dml}
    out: {type: trash, in: src}
  wrong: [password-env]

a URL holds no second command:
  plan: |
    src: {type: ftp-from, url: "ftp://127.0.0.1/a\r\nDELE b", format: pairs.dml}
    out: {type: trash, in: src}
  wrong: [expected the URL]
