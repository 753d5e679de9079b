-- in order
FROM items ORDER BY received DESC, supplier_id, order_id, line_no
