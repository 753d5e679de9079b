SELECT order_id,
  CASE WHEN a.customer_id IS NULL THEN 'added' WHEN b.customer_id IS NULL THEN 'removed' ELSE 'altered' END
FROM orders a FULL JOIN orders_later b USING (order_id)
WHERE (a.customer_id, a.state, a.total, a.ordered, a.urgency, a.clerk, a.precedence, a.remark)
  IS DISTINCT FROM (b.customer_id, b.state, b.total, b.ordered, b.urgency, b.clerk, b.precedence, b.remark)
