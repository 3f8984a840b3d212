"""The pharmacy models from raw files. Each build here runs only those models."""

import math
import runpy
import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import riskmart
from riskmart.synthetic.pharmacy import DATATHON, write_pharmacy
from riskmart.training.features import learn_layout, read_matrix
from riskmart.training.tasks import Task
from support import PROJECT, SAMPLE, Warehouse

TASK = Task("pharmacy_diabetes", "pharmacy", is_for_scoring=True, is_synthetic=True)
MARTS = ("marts.pharmacy_patients", "marts.pharmacy_codes", "intermediate.int_pharmacy__labels")
FILLS = "patient_id,dispensed_on,drug\n"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs dbt on a folder. One home serves all, so that the project is parsed once."""
    home = tmp_path_factory.mktemp("home")

    def run(data, *models, **settings):
        chosen = [f"+int_pharmacy__{model}" for model in models]
        options = ["--indirect-selection", "cautious", "--exclude-resource-type", "unit_test"]
        return Warehouse(data, home).dbt("build", "--select", *chosen, *options, **settings), home

    return run


@pytest.fixture(scope="module")
def build(run):
    def build(data, **settings):
        done, home = run(data, "problems", "data_quality", **settings)
        assert done.returncode == 0, done.stdout
        built = shutil.copy(home / "private" / "build" / "riskmart.duckdb", data)
        return duckdb.connect(built, read_only=True)

    return build


def write(data, files):
    (data / "pharmacy").mkdir(parents=True)
    for name, content in files.items():
        path = data / "pharmacy" / name
        if isinstance(content, str):
            path.write_text(content)
        elif name.endswith(".parquet"):
            content.to_parquet(path)
        else:
            content.to_csv(path, index=False, sep="\t" if name.endswith(".tsv") else ",")
    return data


def table(database, name):
    return database.sql(f"from {name} order by all").df()


@pytest.fixture(scope="module")
def records():
    """Part of the sample, with two index dates of their own for each patient."""
    people = pd.read_csv(SAMPLE / "pharmacy" / "patients.csv", dtype=str)[:300]
    fills = pd.read_parquet(SAMPLE / "pharmacy" / "fills-01.parquet").astype({"dispensed_on": "datetime64[s]"})
    first = pd.Timestamp("2013-01-01") + pd.to_timedelta(np.random.default_rng(0).integers(0, 700, 300), "D")
    patients = pd.concat([people.assign(index_date=first + pd.Timedelta(days=days)) for days in (0, 300)])
    return patients.reset_index(drop=True), fills[fills.patient_id.isin(people.patient_id)]


@pytest.fixture(scope="module")
def original(build, records, tmp_path_factory):
    return build(write(tmp_path_factory.mktemp("data"), {"patients.csv": records[0], "fills.csv": records[1]}))


def matrix_of(database, keys):
    columns = database.sql("from marts.pharmacy_patients").columns[2:]
    codes = table(database, "intermediate.int_pharmacy__features").feature
    layout = learn_layout(database, TASK, dict.fromkeys(columns, "patients") | dict.fromkeys(codes, "codes"), keys)
    matrix = read_matrix(database, TASK, layout, keys)
    return pd.DataFrame(np.hstack([matrix.numbers, matrix.codes.toarray()]), columns=matrix.names)


def test_later_fills_change_no_feature(build, records, original, tmp_path):
    patients, fills = records
    random = np.random.default_rng(1)
    # Each patient's fills change from one of their two index dates on.
    cut = patients.groupby("patient_id").sample(1, random_state=1).set_index("patient_id").index_date
    is_later = fills.dispensed_on >= fills.patient_id.map(cut)
    changed = fills[is_later].sample(frac=0.7, random_state=1)
    changed = changed.assign(drug=random.permutation(changed.drug), store_id=random.permutation(changed.store_id))
    added = fills.sample(3000, random_state=2).assign(atc_code="A10AB01", prescriber_id=1)
    added["dispensed_on"] = added.patient_id.map(cut) + pd.to_timedelta(random.choice([0, 1, 200, 1500], 3000), "D")
    added["drug"] = added.drug.mask(random.random(3000) < 0.3, added.drug.str.lower())
    altered = build(
        write(tmp_path, {"patients.csv": patients, "fills.csv": pd.concat([fills[~is_later], changed, added])})
    )

    is_untouched = patients.index_date <= patients.patient_id.map(cut)
    before = matrix_of(original, patients[is_untouched])
    assert before.shape[0] > 400 and before.shape[1] > 300
    assert_frame_equal(matrix_of(altered, patients[is_untouched]), before, check_exact=True)
    # The same patients' second rows, which may see the change, do.
    flags = [matrix_of(database, patients[~is_untouched]).has_prior_diabetes_drug for database in (original, altered)]
    assert flags[0].mean() < 0.3 and flags[1].mean() > 0.7


def test_row_order_and_splitting_over_files_change_no_mart(build, records, original, tmp_path):
    patients, fills = (frame.sample(frac=1, random_state=3) for frame in records)
    files = {"patients_1.csv": patients[:250], "patients_2.parquet": patients[250:]}
    files |= {name: fills[start::3] for start, name in enumerate(["fills_a.tsv", "fills_b.csv.gz", "fills.parquet"])}
    shuffled = build(write(tmp_path, files))
    for name in (*MARTS, "intermediate.int_pharmacy__features"):
        assert len(table(original, name)) >= 600
        assert_frame_equal(table(shuffled, name), table(original, name), check_exact=True)


def test_the_datathons_layout_gives_what_pandas_computes(build, tmp_path):
    folder = tmp_path / "pharmacy"
    write_pharmacy(folder, 400, np.random.default_rng(4), DATATHON)
    runpy.run_path(PROJECT / "tests" / "benchmarks" / "peers" / "pandas_marts.py")["main"](folder, tmp_path)
    # As in the real files, some rows come in a second archive, with a byte-order mark.
    header, *rows = (folder / "Transactions" / "patients_1.txt").read_text().splitlines(keepends=True)
    (folder / "Transactions" / "patients_1.txt").write_text(header + "".join(rows[::2]))
    (folder / "MISSING_TRANSACTIONS").mkdir()
    (folder / "MISSING_TRANSACTIONS" / "missing_patients_1.txt").write_text(header + "".join(rows[1::2]), "utf-8-sig")
    database = build(tmp_path)

    labelled = f"{MARTS[0]} join (select patient_id, index_date, label from {MARTS[2]}) using (patient_id, index_date)"
    for mart, files in ((labelled, "patients"), (MARTS[1], "codes")):
        ours = table(database, mart)
        theirs = f"select * replace (patient_id::varchar as patient_id) from '{tmp_path}/{files}-*.parquet'"
        theirs = table(database, f"(select {', '.join(ours.columns)} from ({theirs}))")
        assert_frame_equal(ours, theirs, check_dtype=False)
    assert set(ours.index_date.astype(str)) == {"2016-01-01", "2017-01-01"}


def test_odd_text_stays_text_and_every_loss_is_counted(build, tmp_path):
    odd = ['o\'brien "x"', "{{ 1 + 1 }}", "<script>", "=1+1", "two\nlines", "a:b", "00591", "Co-Q10", "CO Q10"]
    rows = [("A", "2015-05-01", drug) for drug in [*odd, "00591", None]]
    rows += [("a", None, "x"), ("GHOST", "2015-01-01", "x"), ("B", "2016-01-01", "metformin")]
    fills = pd.DataFrame(rows, columns=["patient_id", "dispensed_on", "drug"])
    data = write(tmp_path, {"fills.csv": fills, "patients.csv": "patient_id,birth_year\nA,1900\nB,1950\n,1960\n"})
    database = build(data, RISKMART_INDEX_DATE="2016-01-01", RISKMART_EXTRACT_END="2016-12-31")

    codes = dict(database.sql("select feature, value from marts.pharmacy_codes where feature like 'drug:%'").fetchall())
    assert codes == pytest.approx({f"drug:{drug}": math.log(2) for drug in odd} | {"drug:00591": math.log(3)})
    descriptions = set(table(database, "intermediate.int_pharmacy__features").description)
    assert descriptions >= {f"Fills in the last year: {drug}." for drug in odd}
    assert database.sql(f"select patient_id, label from {MARTS[2]}").fetchall() == [("A", 0)]
    quality = table(database, "intermediate.int_pharmacy__data_quality")
    quality = quality[~quality.reason.str.contains("known name")].fillna("").drop(columns="reason")
    assert set(quality.itertuples(index=False, name=None)) == {
        ("fills.csv", "", "read", 14),
        ("patients.csv", "", "read", 3),
        ("patients.csv", "patient_id", "dropped", 1),
        ("patients", "birth_year", "blanked", 1),
        ("patients", "index_date", "dropped", 1),
        ("fills", "patient_id", "orphaned", 1),
        ("fills", "dispensed_on", "dropped", 1),
        ("fills", "drug", "missing", 1),
        ("fills", "drug", "kept", 2),
    }


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"fills.csv": FILLS + "A,2015-02-30,x\n"}, ["fills.csv", "2015-02-30"]),
        ({"fills.csv": FILLS + "A,03/04/2015,x\n"}, ["fills.csv", "03/04/2015", "RISKMART_DATE_ORDER"]),
        ({"fills.csv": "patient_id,drug\nA,x\n"}, ["fills.csv", "no column dispensed_on"]),
        (
            {"patients.csv": "patient_id\nA\nP7\np7\n", "patients_1.txt": "Patient_ID\tDrug_ID\n1\t2\n"},
            ["patients.csv has patient P7 more than once", "no column dispense_week", "Add ChronicIllness_LookUp"],
        ),
    ],
)
def test_bad_input_stops_the_build_and_says_where(run, tmp_path, files, words):
    good = {"fills.csv": FILLS + "A,2015-01-01,x\n", "patients.csv": "patient_id\nA\n"}
    done, _ = run(write(tmp_path, good | files), "problems")
    assert done.returncode != 0
    assert [word for word in words if word not in done.stdout] == []


def test_the_sample_trains_on_last_year_and_scores_the_next(warehouse):
    riskmart.train(TASK.name)
    riskmart.score(TASK.name)
    scores = f"select index_date::text, count(*), count(label) from ml.scores where task = '{TASK.name}' group by 1"
    assert sorted(warehouse.rows(scores)) == [("2016-01-01", 1500, 1500), ("2017-01-01", 1500, 0)]
    sizes = dict(warehouse.rows("select distinct subgroup, n from ml.metrics"))
    assert sizes["prior diabetes drug"] + sizes["no prior diabetes drug"] == sizes["all"]
    assert 0 < sizes["adult starters"] < min(sizes["adults"], sizes["no prior diabetes drug"])


def test_the_meps_example_gives_the_known_cohort(build, real_data, tmp_path, monkeypatch):
    example = (PROJECT / "docs" / "examples" / "meps.sql").read_text()
    assert example in (PROJECT / "docs" / "pharmacy.md").read_text()
    (write(tmp_path, {}) / "meps").symlink_to(real_data / "meps")
    monkeypatch.chdir(tmp_path)
    duckdb.connect().execute(example)
    counts = build(tmp_path).sql(f"""
        select count(label), sum(label), sum(has_prior_diabetes_drug), count_if(label > has_prior_diabetes_drug)
        from {MARTS[0]} join {MARTS[2]} using (patient_id, index_date)
    """)
    assert counts.fetchall() == [(59_565, 5_835, 5_477, 823)]
