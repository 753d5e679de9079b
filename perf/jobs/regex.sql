-- in order
SELECT order_id, regexp_matches(remark, '(special|pending) [a-z]+s')::INTEGER, regexp_extract(clerk, '[1-9][0-9]*'),
  regexp_replace(remark, '[.,;:!?-]+ *', '_', 'g')
FROM orders
