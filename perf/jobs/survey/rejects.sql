-- in order
SELECT * FROM (SELECT id, account, try_cast(quoted AS DECIMAL(15, 2)) - amount AS margin FROM payments) WHERE margin IS NOT NULL
