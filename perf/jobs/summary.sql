SELECT returned, status, count(*), sum(quantity), sum(price), sum(net), sum(net * (1 + tax))
FROM (SELECT *, price * (1 - discount) AS net FROM items WHERE shipped <= '1998-09-02')
GROUP BY returned, status
