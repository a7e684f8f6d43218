-- The mean age on each plan. AVG and COUNT both pass over members who gave no age.
members = LOAD '$input' AS (id:int, plan:chararray, age:int);

by_plan = GROUP members BY plan;
ages = FOREACH by_plan GENERATE
    group AS plan, ROUND_TO(AVG(members.age), 1) AS mean_age, COUNT(members.age) AS known;

DESCRIBE ages;
STORE ages INTO '$output';
