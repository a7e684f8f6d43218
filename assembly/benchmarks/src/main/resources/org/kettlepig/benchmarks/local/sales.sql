read_csv('$DATA/sales.tsv', delim = '\t', header = false, auto_detect = false, columns = {
    id: 'BIGINT', customer: 'INT', product: 'INT', region: 'TEXT', day: 'TEXT',
    quantity: 'INT', price: 'DOUBLE', channel: 'TEXT', note: 'TEXT'})
