-- in order
WITH candidates AS (
  SELECT c_custkey, c_phone[1:2] AS cntrycode, c_acctbal
  FROM customer
  WHERE c_phone[1:2] IN ('13', '31', '23', '29', '30', '18', '17'))
SELECT cntrycode, count(*), sum(c_acctbal)
FROM candidates
WHERE c_acctbal > (SELECT avg(c_acctbal) FROM candidates WHERE c_acctbal > 0)
  AND NOT EXISTS (FROM orders WHERE o_custkey = c_custkey)
GROUP BY cntrycode
ORDER BY cntrycode
