sales = $SALES;
SPLIT sales INTO incomplete IF quantity IS NULL, complete OTHERWISE;
STORE incomplete INTO '$OUT/incomplete';
days = FOREACH (GROUP complete BY day) GENERATE group, SUM(complete.price), COUNT_STAR(complete);
STORE days INTO '$OUT/days';
regions = FOREACH (GROUP complete BY region) GENERATE group, SUM(complete.quantity);
STORE regions INTO '$OUT/regions';
large = FOREACH (FILTER complete BY quantity * price > 15000.0) GENERATE id, customer, note;
STORE large INTO '$OUT/large';
