CREATE TABLE sales AS FROM $SALES;
CREATE VIEW complete AS FROM sales WHERE quantity IS NOT NULL;
COPY (FROM sales WHERE quantity IS NULL) INTO '$OUT/incomplete';
COPY (SELECT day, sum(price), count(*) FROM complete GROUP BY ALL) INTO '$OUT/days';
COPY (SELECT region, sum(quantity) FROM complete GROUP BY ALL) INTO '$OUT/regions';
COPY (SELECT id, customer, note FROM complete WHERE quantity * price > 15000.0) INTO '$OUT/large';
