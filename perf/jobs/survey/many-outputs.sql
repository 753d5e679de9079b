COPY (SELECT *, merchant % 100 AS part FROM payments) TO '${OUT}'
(FORMAT csv, HEADER false, DELIMITER '|', QUOTE '', PARTITION_BY part)
