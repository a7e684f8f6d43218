COPY (SELECT region, product, count(*), sum(quantity * price), avg(quantity), min(price), max(price)
  FROM $SALES GROUP BY ALL) INTO '$OUT/totals';
