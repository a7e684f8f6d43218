events = LOAD '$DATA/events.tsv' AS (id:long, key:long, amount:double, payload:chararray);
sorted = ORDER events BY amount, id;
STORE sorted INTO '$OUT/sorted';
