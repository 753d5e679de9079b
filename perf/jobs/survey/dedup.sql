FROM payments QUALIFY batch IS DISTINCT FROM lead(batch) OVER ()
