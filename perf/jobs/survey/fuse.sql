-- in order
SELECT a.id, a.account, a.amount + b.amount FROM payments a POSITIONAL JOIN payments b
