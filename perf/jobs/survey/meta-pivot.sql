UNPIVOT (SELECT number, account, holder, opened::VARCHAR AS opened, credit::VARCHAR AS credit FROM accounts)
ON account, holder, opened, credit
