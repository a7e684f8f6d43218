COPY (SELECT product, id, price, region FROM $SALES
  QUALIFY row_number() OVER (PARTITION BY product ORDER BY price DESC, id) <= 5) INTO '$OUT/best';
