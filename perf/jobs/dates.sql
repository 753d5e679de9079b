-- in order
SELECT order_id, year(shipped) * 100 + month(shipped), dayofweek(received) + 1, received - promised,
  strftime((shipped + INTERVAL 18 MONTH)::DATE, '%d/%m/%Y'), strftime(received + 45, '%d %b %Y')
FROM items
