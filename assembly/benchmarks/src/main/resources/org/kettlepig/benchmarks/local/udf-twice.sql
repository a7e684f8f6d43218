COPY (SELECT id, md5(md5(md5(md5(md5(md5(md5(md5(note)))))))) FROM $SALES) INTO '$OUT/hashes';
COPY (SELECT id, md5(md5(md5(md5(md5(md5(md5(md5(note)))))))) FROM $SALES) INTO '$OUT/more';
