-- The sales total of each store. The fields have no types, so Pig casts each where it is used.
transactions = LOAD '$input' USING PigStorage(',') AS (day, store, item, quantity, price);

-- Some tills pad the store's name with spaces.
sales = FOREACH transactions GENERATE TRIM(store) AS store, (int) quantity * (double) price AS amount;

by_store = GROUP sales BY store;
totals = FOREACH by_store GENERATE group AS store, ROUND_TO(SUM(sales.amount), 2) AS total;

STORE totals INTO '$output' USING PigStorage(',');
