-- in order
SELECT id, instr(body, '請求書 the'), upper(title), substring(body, 50, 40), replace(upper(body), 'МОСКВА', 'MOW') FROM notes
