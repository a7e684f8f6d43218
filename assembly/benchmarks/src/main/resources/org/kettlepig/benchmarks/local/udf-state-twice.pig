REGISTER '$JAR';
sales = LOAD '$DATA/formats/sales.tsv.gz' AS (id:long, customer:int, product:int, region:chararray, day:chararray,
    quantity:int, price:double, channel:chararray, note:chararray);
hashes = FOREACH sales GENERATE id, org.kettlepig.benchmarks.local.DigestHash(note);
STORE hashes INTO '$OUT/hashes';
again = LOAD '$DATA/formats/sales.tsv.gz' AS (id:long, customer:int, product:int, region:chararray, day:chararray,
    quantity:int, price:double, channel:chararray, note:chararray);
more = FOREACH again GENERATE id, org.kettlepig.benchmarks.local.DigestHash(note);
STORE more INTO '$OUT/more';
