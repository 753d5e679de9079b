SELECT line[23:25]::INTEGER AS branch, count(*), sum(line[36:47]::DECIMAL(15, 2)) FROM statements GROUP BY branch
