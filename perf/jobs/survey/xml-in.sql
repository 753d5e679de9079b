-- in order
FROM accounts
