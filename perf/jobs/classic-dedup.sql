-- in order
SELECT DISTINCT ON (part_id, supplier_id) * FROM items ORDER BY part_id, supplier_id, order_id DESC, line_no
