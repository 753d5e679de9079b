-- in order
SELECT order_id, instr(remark, 'the'), lpad(substring(clerk, 12, 4), 8, '*'), lower(replace(urgency, '-', ': ')),
  split_part(ltrim(remark), ' ', 1), upper(trim(remark))
FROM orders
