events = LOAD '$DATA/events.tsv' AS (id:long, key:long, amount:double, payload:chararray);
payloads = FOREACH events GENERATE key, payload;
once = DISTINCT payloads;
STORE once INTO '$OUT/once';
