-- in order
SELECT part_id, supplier_id, count(*), sum(price) FROM items GROUP BY ALL ORDER BY part_id, supplier_id
