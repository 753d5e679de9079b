SELECT supplier_id, received, order_id, line_no,
  sum(price) OVER (PARTITION BY supplier_id ORDER BY received, order_id, line_no ROWS UNBOUNDED PRECEDING)
FROM items
