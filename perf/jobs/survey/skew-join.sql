SELECT id, holder, amount FROM payments JOIN accounts ON merchant = number
