-- in order
SELECT ratio(sum(l_extendedprice), 7)
FROM lineitem, part
WHERE p_partkey = l_partkey AND p_brand = 'Brand#23' AND p_container = 'MED BOX'
  AND 5 * l_quantity < (SELECT avg(l_quantity) FROM lineitem WHERE l_partkey = p_partkey)
-- At the smallest scales no part qualifies, and a rollup of nothing gives no record.
HAVING count(*) > 0
