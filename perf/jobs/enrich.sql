SELECT order_id, line_no, customer_id, price, ordered, shipped, clerk, urgency, remark
FROM items JOIN orders USING (order_id)
