-- in order
SELECT order_id, line_no, round(price * tax, 2), strftime(received + 30, '%d.%m.%Y'), received - promised,
  CASE WHEN discount > 0.07 THEN 'gold' WHEN discount > 0.02 THEN 'silver' ELSE 'none' END,
  lower(carrier) || '/' || status, trim(note)
FROM items WHERE carrier <> 'RAIL'
