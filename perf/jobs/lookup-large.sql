SELECT call_id, minutes, account, region FROM calls LEFT JOIN subscribers USING (subscriber)
