sales = $SALES;
customers = FOREACH (GROUP sales BY (customer, channel)) GENERATE
    FLATTEN(group) AS (customer, channel), SUM(sales.quantity) AS units;
channels = FOREACH (GROUP customers BY channel) GENERATE
    group AS name, MAX(customers.units) AS most;
compared = JOIN customers BY channel, channels BY name USING 'replicated';
shares = FOREACH (FILTER compared BY units > 0) GENERATE customer, channel, units, most - units;
ranked = ORDER shares BY units DESC, customer, channel;
leaders = LIMIT ranked 1000;
STORE leaders INTO '$OUT/sorted';
