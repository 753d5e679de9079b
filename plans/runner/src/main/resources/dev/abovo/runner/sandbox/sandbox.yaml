# Every plan in this folder or below can use these parameters.
parameters:
  DATA: ${PROJECT_DIR}/data
  DML: ${PROJECT_DIR}/dml
  XFR: ${PROJECT_DIR}/xfr
