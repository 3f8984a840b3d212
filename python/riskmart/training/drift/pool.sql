-- Adds all releases together, as one more release with an empty name.
insert into drift_tally
select '', feature, value, level, is_unseen, sum(n) from drift_tally group by all;

insert into drift_sizes
select '', sum(rows) from drift_sizes;
