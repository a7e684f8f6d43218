sales = $SALES;
payments = LOAD '$DATA/payments.tsv' AS (sale:long, paid:double, method:chararray, reference:chararray);
both = JOIN sales BY id, payments BY sale;
settled = FOREACH both GENERATE id, customer, day, price, paid, method, reference;
STORE settled INTO '$OUT/settled';
