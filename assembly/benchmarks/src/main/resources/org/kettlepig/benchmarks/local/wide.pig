wide = LOAD '$DATA/wide.tsv' AS (id:long,
    i1:int, l1:long, d1:double, s1:chararray, i2:int, l2:long, d2:double, s2:chararray,
    i3:int, l3:long, d3:double, s3:chararray, i4:int, l4:long, d4:double, s4:chararray,
    flag:boolean);
kept = FILTER wide BY (flag OR i1 < 200) AND d1 > 100.0 AND s1 != s2;
derived = FOREACH kept GENERATE id, i1 + i2 * i3 - i4, (l1 + l2) % 1000L, l3 - l4, d1 * d2, d3, d4,
    UPPER(s1), CONCAT(s2, s3), (d3 > d4 ? s4 : 'none'), flag;
STORE derived INTO '$OUT/derived';
