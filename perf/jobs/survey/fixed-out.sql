-- in order
SELECT lpad(id::VARCHAR, 12, ' ') || rpad(account, 30, ' ') || lpad(amount::VARCHAR, 14, ' ') || strftime(booked, '%Y%m%d')
FROM payments
