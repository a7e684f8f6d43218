REGISTER '$JAR';
sales = $SALES;
hashes = FOREACH sales GENERATE id, org.kettlepig.benchmarks.local.SlowHash(note);
STORE hashes INTO '$OUT/hashes';
again = $SALES;
more = FOREACH again GENERATE id, org.kettlepig.benchmarks.local.SlowHash(note);
STORE more INTO '$OUT/more';
