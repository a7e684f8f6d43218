-- Of the films with a bad mean rating, which were rated most often?
ratings = LOAD 'ratings.tsv' AS (viewer:int, film:int, stars:int);
films = LOAD 'films.tsv' AS (id:int, title:chararray);

by_film = GROUP ratings BY film;
scores = FOREACH by_film GENERATE group AS film, AVG(ratings.stars) AS mean, COUNT(ratings) AS votes;
bad = FILTER scores BY mean <= $worst;

titled = JOIN bad BY film, films BY id;
listed = FOREACH titled GENERATE title, votes, ROUND_TO(mean, 2) AS mean;
most_rated = ORDER listed BY votes DESC, title;

DUMP most_rated;
