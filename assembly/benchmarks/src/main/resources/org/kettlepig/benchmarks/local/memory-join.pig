events = LOAD '$DATA/events.tsv' AS (id:long, key:long, amount:double, payload:chararray);
keys = LOAD '$DATA/keys.tsv' AS (key:long, name:chararray);
named = JOIN keys BY key, events BY key;
STORE named INTO '$OUT/named';
