-- in order
SELECT order_id, round(net, 2), round(net * (1 + tax), 2), greatest(round(price * 0.0125, 2), 25.00),
  net - quantity::DECIMAL(9, 0) * 812.75
FROM (SELECT *, price * (1 - discount) AS net FROM items)
