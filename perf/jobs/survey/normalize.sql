-- in order
SELECT id, amount, unnest(string_split(tags, ',')) FROM payments
