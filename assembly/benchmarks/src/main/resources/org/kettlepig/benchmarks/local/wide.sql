COPY (SELECT id, i1 + i2 * i3 - i4, (l1 + l2) % 1000, l3 - l4, d1 * d2, d3, d4,
    upper(s1), s2 || s3, if(d3 > d4, s4, 'none'), flag
  FROM read_csv('$DATA/wide.tsv', delim = '\t', header = false, auto_detect = false, columns = {
    id: 'BIGINT',
    i1: 'INT', l1: 'BIGINT', d1: 'DOUBLE', s1: 'TEXT', i2: 'INT', l2: 'BIGINT', d2: 'DOUBLE', s2: 'TEXT',
    i3: 'INT', l3: 'BIGINT', d3: 'DOUBLE', s3: 'TEXT', i4: 'INT', l4: 'BIGINT', d4: 'DOUBLE', s4: 'TEXT',
    flag: 'BOOLEAN'})
  WHERE (flag OR i1 < 200) AND d1 > 100.0 AND s1 != s2) INTO '$OUT/derived';
