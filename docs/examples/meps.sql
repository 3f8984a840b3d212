-- MEPS as pharmacy input. Run it in DuckDB, in a folder that holds meps/ and an empty pharmacy/.
-- From 2018 an id starts with its panel, so the ids of 2017 are given theirs.
create temp table person_years as
select
    DUPERSID,
    right(filename, 12)[:4]::integer as year,
    if(year = 2017, PANEL || DUPERSID, DUPERSID) as patient_id,
    year - (1994 + PANEL) as panel_year,
    if(AGE53X >= 0, year - AGE53X, null) as birth_year,
    if(SEX = 1, 'male', 'female') as sex
from read_parquet('meps/fyc_*.parquet', filename = true, union_by_name = true);

-- People seen in both of their panel's first two years. The first is history and the second gives the label.
copy (
    select
        patient_id, birth_year, sex,
        make_date(year + 1, 1, 1) as index_date,
        make_date(year + 1, 12, 31) as observed_until
    from person_years
    where panel_year = 1 and patient_id in (select patient_id from person_years where panel_year = 2)
) to 'pharmacy/patients.csv';

-- A fill has only its file's year, and a negative code where it has no name.
copy (
    select
        patient_id,
        make_date(year, 12, 31) as dispensed_on,
        if(RXDRGNAM like '-%', 'UNNAMED', RXDRGNAM) as drug
    from read_parquet('meps/rx_*.parquet', filename = true, union_by_name = true) as rx
    inner join person_years on rx.DUPERSID = person_years.DUPERSID and right(filename, 12)[:4]::integer = year
) to 'pharmacy/fills.parquet';
