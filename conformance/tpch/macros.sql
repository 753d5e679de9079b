-- DuckDB divides decimals as doubles. This quotient of positive numbers is exact, and rounded half up to six places.
CREATE MACRO whole(x) AS (x * 10000)::HUGEINT;
CREATE MACRO ratio(a, b) AS ((2000000 * whole(a) + whole(b)) // (2 * whole(b)))::DECIMAL(30) * 0.000001;
