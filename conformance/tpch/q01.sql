-- in order
SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
  sum(l_extendedprice * (1 - l_discount)), sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
  ratio(sum(l_quantity), count(*)), ratio(sum(l_extendedprice), count(*)), ratio(sum(l_discount), count(*)), count(*)
FROM lineitem
WHERE l_shipdate <= DATE '1998-12-01' - 90
GROUP BY l_returnflag, l_linestatus
ORDER BY l_returnflag, l_linestatus
