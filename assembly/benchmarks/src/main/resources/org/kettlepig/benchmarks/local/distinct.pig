sales = $SALES;
visits = FOREACH sales GENERATE customer, region, channel;
once = DISTINCT visits;
STORE once INTO '$OUT/visits';
