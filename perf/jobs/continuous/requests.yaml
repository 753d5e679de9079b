# A request for each hundred records.
parameters: {DIR: }
components:
  sales: {type: input-file, path: "${DIR}/requests.dat", format: ../sales.dml}
  numbered:
    type: reformat
    in: sales
    format: request.dml
    transform: "out :: reformat(in) = begin out.request :: (integer(8)) (next_in_sequence() - 1) / 100; out.* :: in.*; end;"
  run: {type: run-micrograph, in: numbered, key: request, plan: micrograph.yaml}
  replies: {type: trash, in: run}
