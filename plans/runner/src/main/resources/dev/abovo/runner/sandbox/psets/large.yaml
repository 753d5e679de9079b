parameters:
  FLOOR: 100
