-- in order
WITH
  step1 AS (SELECT * REPLACE (amount + 1.25 AS amount) FROM payments),
  step2 AS (SELECT * REPLACE (merchant + batch % 7 AS merchant) FROM step1),
  step3 AS (SELECT * REPLACE (booked + 1 AS booked) FROM step2),
  step4 AS (SELECT * REPLACE (if(merchant % 2 = 0, amount * 2, amount) AS amount) FROM step3),
  step5 AS (SELECT * REPLACE ('x' || tags AS tags) FROM step4),
  step6 AS (SELECT * REPLACE (amount + 1.25 AS amount) FROM step5),
  step7 AS (SELECT * REPLACE (merchant + batch % 7 AS merchant) FROM step6),
  step8 AS (SELECT * REPLACE (booked + 1 AS booked) FROM step7),
  step9 AS (SELECT * REPLACE (if(merchant % 2 = 0, amount * 2, amount) AS amount) FROM step8),
  step10 AS (SELECT * REPLACE ('x' || tags AS tags) FROM step9),
  step11 AS (SELECT * REPLACE (amount + 1.25 AS amount) FROM step10),
  step12 AS (SELECT * REPLACE (merchant + batch % 7 AS merchant) FROM step11),
  step13 AS (SELECT * REPLACE (booked + 1 AS booked) FROM step12),
  step14 AS (SELECT * REPLACE (if(merchant % 2 = 0, amount * 2, amount) AS amount) FROM step13),
  step15 AS (SELECT * REPLACE ('x' || tags AS tags) FROM step14),
  step16 AS (SELECT * REPLACE (amount + 1.25 AS amount) FROM step15),
  step17 AS (SELECT * REPLACE (merchant + batch % 7 AS merchant) FROM step16),
  step18 AS (SELECT * REPLACE (booked + 1 AS booked) FROM step17),
  step19 AS (SELECT * REPLACE (if(merchant % 2 = 0, amount * 2, amount) AS amount) FROM step18),
  step20 AS (SELECT * REPLACE ('x' || tags AS tags) FROM step19)
FROM step20
