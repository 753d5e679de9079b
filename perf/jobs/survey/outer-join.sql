SELECT id, holder, fee FROM payments FULL JOIN accounts ON id = number
