# Records in the shape of the Sort Benchmark: 100 bytes, with a key of 10. Peer: GNU sort.
parameters:
  DATA:
  OUT:

components:
  records:
    type: input-file
    path: ${DATA}/records.dat
    format: records.dml
  sorted:
    type: sort
    in: records
    key: key
  result:
    type: output-file
    in: sorted
    path: ${OUT}
