COPY (FROM $SALES ORDER BY price DESC, id) INTO '$OUT/sorted';
