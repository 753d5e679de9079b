parameters:
  DATA:   # the folder of the tables
  OUT: "-"
