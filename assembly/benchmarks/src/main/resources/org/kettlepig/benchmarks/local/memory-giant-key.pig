events = LOAD '$DATA/events.tsv' AS (id:long, key:long, amount:double, payload:chararray);
-- Nine rows in ten share a key, and their bag is read twice.
groups = GROUP events BY (id % 10L == 0L ? key : -1L);
counted = FOREACH groups GENERATE COUNT_STAR(events), FLATTEN(events);
STORE counted INTO '$OUT/counted';
