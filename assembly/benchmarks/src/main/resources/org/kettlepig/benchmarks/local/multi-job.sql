COPY (WITH customers AS (SELECT customer, channel, sum(quantity) AS units FROM $SALES GROUP BY ALL),
    channels AS (SELECT channel, max(units) AS most FROM customers GROUP BY ALL)
  SELECT customer, channel, units, most - units FROM customers JOIN channels USING (channel)
  WHERE units > 0 ORDER BY units DESC, customer, channel LIMIT 1000) INTO '$OUT/sorted';
