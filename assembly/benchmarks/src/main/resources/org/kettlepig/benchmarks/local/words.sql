COPY (SELECT word, count(*) FROM (SELECT unnest(string_split(line, ' ')) AS word
    FROM read_csv('$DATA/text.txt', delim = '\t', header = false, auto_detect = false, columns = {line: 'TEXT'}))
  GROUP BY word) INTO '$OUT/counts';
