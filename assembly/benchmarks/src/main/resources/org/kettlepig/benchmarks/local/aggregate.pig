sales = $SALES;
lines = FOREACH sales GENERATE region, product, quantity, price, quantity * price AS amount;
totals = FOREACH (GROUP lines BY (region, product)) GENERATE FLATTEN(group), COUNT_STAR(lines),
    SUM(lines.amount), AVG(lines.quantity), MIN(lines.price), MAX(lines.price);
STORE totals INTO '$OUT/totals';
