sales = $SALES;
offers = FOREACH sales GENERATE product, id, price, region;
best = FOREACH (GROUP offers BY product) {
  ranked = ORDER offers BY price DESC, id;
  first = LIMIT ranked 5;
  GENERATE FLATTEN(first);
}
STORE best INTO '$OUT/best';
