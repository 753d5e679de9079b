-- in order
SELECT id, amount - fee, settled - booked, coalesce(settled, booked + 2) FROM payments
