-- How often each word occurs. The job supplies the three parameters.
lines = LOAD '$input' USING TextLoader() AS (line:chararray);
words = FOREACH lines GENERATE FLATTEN(TOKENIZE(LOWER(line), ' .,;:!?')) AS word;

by_word = GROUP words BY word;
counts = FOREACH by_word GENERATE group AS word, COUNT(words) AS uses;
common = FILTER counts BY uses >= $at_least;

STORE common INTO '$output';
