SELECT supplier_id, part_id, carrier, count(*), max(received), sum(price)
FROM items GROUP BY supplier_id, part_id, carrier
