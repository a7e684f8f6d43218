LOAD '$DATA/sales.tsv' AS (id:long, customer:int, product:int, region:chararray, day:chararray,
    quantity:int, price:double, channel:chararray, note:chararray)
