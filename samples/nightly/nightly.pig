-- The orders and takings of each region. The job's gates expect all four regions.
orders = LOAD '$input' AS (id:long, region:chararray, cents:long);

by_region = GROUP orders BY region;
totals = FOREACH by_region GENERATE group AS region, COUNT(orders) AS orders, SUM(orders.cents) AS cents;

STORE totals INTO '$output';
