SELECT id, number, amount FROM payments JOIN accounts USING (account)
