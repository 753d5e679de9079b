SELECT call_id, minutes * rate, area FROM calls LEFT JOIN tariffs USING (tariff)
