COPY (SELECT DISTINCT customer, region, channel FROM $SALES) INTO '$OUT/visits';
