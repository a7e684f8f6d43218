COPY (SELECT id, customer, day, price, paid, method, reference
  FROM $SALES
  JOIN read_csv('$DATA/payments.tsv', delim = '\t', header = false, auto_detect = false,
    columns = {sale: 'BIGINT', paid: 'DOUBLE', method: 'TEXT', reference: 'TEXT'}) ON id = sale)
  INTO '$OUT/settled';
