SELECT id, holder, amount FROM payments JOIN accounts USING (account)
