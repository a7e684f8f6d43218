-- A label for each product, made by a Python function from a map whose keys vary.
REGISTER 'labels.py' USING jython AS labels;

products = LOAD 'products.tsv' AS (name:chararray, attributes:map[chararray]);
labelled = FOREACH products GENERATE name, labels.label(attributes);

STORE labelled INTO '$output';
