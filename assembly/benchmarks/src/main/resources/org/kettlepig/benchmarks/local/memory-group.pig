events = LOAD '$DATA/events.tsv' AS (id:long, key:long, amount:double, payload:chararray);
groups = FOREACH (GROUP events BY key) GENERATE group, SIZE(events), MAX(events.payload);
STORE groups INTO '$OUT/groups';
