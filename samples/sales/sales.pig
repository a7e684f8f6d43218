-- The sales total of each store. The fields have no types, so Pig casts each where it is used.
transactions = LOAD '$input' USING PigStorage(',') AS (day, shop, item, quantity, price);

-- Some tills pad the store's name with spaces.
sales = FOREACH transactions GENERATE TRIM(shop) AS shop, (int) quantity * (double) price AS amount;

by_shop = GROUP sales BY shop;
totals = FOREACH by_shop GENERATE group AS shop, ROUND_TO(SUM(sales.amount), 2) AS total;

STORE totals INTO '$output' USING PigStorage(',');
