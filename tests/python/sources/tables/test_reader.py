import csv
import io
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from riskmart.sources.cache import Cache

COLUMNS = "patient_id=PatientGuid|Person id required, birth_year|born integer, sex sex"
SCHEMA = [
    ("patient_id", "VARCHAR"),
    ("birth_year", "INTEGER"),
    ("sex", "VARCHAR"),
    ("source_file", "VARCHAR"),
]


def schema(folder):
    return [column[:2] for column in folder.query("describe select *", folder.paths(COLUMNS))]


def test_files_are_joined_and_described(folder):
    folder.save("PatientGuid,born\na,1950\nb,1960\nc,old\n", "2015/fills_1.csv")
    folder.save("person\tsex\n", "fills_2.tsv")
    folder.save("stray", "my_fills.csv")
    folder.save("stray", "fills.pdf")
    assert schema(folder) == SCHEMA
    assert folder.query("select *", folder.paths(COLUMNS)) == [
        ("A", 1950, None, "2015/fills_1.csv"),
        ("B", 1960, None, "2015/fills_1.csv"),
        ("C", None, None, "2015/fills_1.csv"),
    ]
    assert folder.facts(COLUMNS) == [
        ("2015/fills_1.csv", 3, 0, "patient_id", True, 0),
        ("2015/fills_1.csv", 3, 0, "birth_year", True, 1),
        ("2015/fills_1.csv", 3, 0, "sex", False, 0),
        ("fills_2.tsv", 0, 0, "patient_id", True, 0),
        ("fills_2.tsv", 0, 0, "birth_year", False, 0),
        ("fills_2.tsv", 0, 0, "sex", True, 0),
    ]


def test_no_files_give_an_empty_table(folder):
    assert schema(folder) == SCHEMA
    assert folder.rows(COLUMNS) == folder.facts(COLUMNS) == []


def test_odd_folder_names(folder, tmp_path):
    folder.cache = Cache(tmp_path / "it's [my] cache")
    names = ["[ab]/fills.csv", "a/fills.csv", "c0=1/fills.csv", 'l\'été "*?" {x}/fills.csv']
    for index, name in enumerate(names):
        folder.save(f"person\n{index}\n", name)
    found = folder.query("select source_file, patient_id", folder.paths(COLUMNS))
    assert found == list(zip(names, "0123", strict=True))


@pytest.mark.parametrize("twin", ["fills.parquet", "Fills.csv.gz", "fills (1).csv"])
def test_a_table_saved_twice_is_refused(folder, twin):
    folder.save("person\na\n")
    folder.save("person\na\n", twin)
    assert "saved twice" in folder.refusal(COLUMNS)


def test_the_same_file_in_two_folders_is_read_once(folder):
    folder.save("person\na\n", "testSet/fills.csv")
    folder.save("person\na\n", "trainingSet/fills.csv")
    assert folder.rows(COLUMNS) == [("A", None, None)]


def test_files_without_rows_may_be_identical(folder):
    folder.save("person\n", "fills_1.csv")
    folder.save("person\n", "fills_2.csv")
    assert folder.rows(COLUMNS) == []


def test_cut_off_parquet_is_refused(folder):
    path = folder.save_parquet("select 1 as person")
    path.write_bytes(path.read_bytes()[:-20])
    assert "fills.parquet: it is cut off" in folder.refusal(COLUMNS)


def test_only_changed_files_are_parsed_again(folder):
    folder.save("person\na\n")
    (first,) = folder.paths(COLUMNS)
    written_at = first.stat().st_mtime_ns
    folder.save("person\na\n")
    folder.cache = Cache(folder.cache.folder)
    assert folder.paths(COLUMNS) == [first]
    folder.cache.delete_unused()
    assert first.stat().st_mtime_ns == written_at
    folder.save("person\nbb\n")
    assert folder.rows(COLUMNS) == [("BB", None, None)]


def test_threads_may_ask_at_once(folder):
    folder.save("a,b\n1,2\n")
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(folder.paths, ["a integer", "b integer"] * 3))
    assert [folder.query("select #1", paths) for paths in results] == [[(1,)], [(2,)]] * 3


@pytest.mark.parametrize("declaration", ["", "a", "a float", "a id, a text", "a id needed", "source_file id"])
def test_bad_declarations(folder, declaration):
    with pytest.raises(ValueError, match="column"):
        folder.paths(declaration)


@pytest.mark.parametrize("setting", ["RISKMART_DATE_ORDER", "RISKMART_ENCODING"])
def test_bad_settings(folder, monkeypatch, setting):
    monkeypatch.setenv(setting, "nonsense")
    assert setting in folder.refusal(COLUMNS)


@pytest.mark.parametrize("seed", range(8))
def test_order_splitting_and_dialect_change_nothing(folder, seed):
    chance = random.Random(seed)
    fills = [
        (
            f"P{chance.randrange(20):03}",
            date(2010, 1, 1) + timedelta(chance.randrange(3000)),
            "<" + "".join(chance.choices("ab é,;|\t\n\"'\\#{=", k=6)) + ">",
            chance.choice([None, chance.randrange(10_000) / 4]),
        )
        for _ in range(120)
    ]
    shuffled = chance.sample(fills, len(fills))
    file_count = chance.randint(1, 4)
    for part in range(file_count):
        text = io.StringIO()
        writer = csv.writer(
            text,
            delimiter=chance.choice(",;|\t"),
            lineterminator=chance.choice(["\n", "\r\n"]),
            quoting=chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        )
        spelling = chance.choice(["%Y-%m-%d", "%Y%m%d", "%d %b %Y", "%Y-%m-%dT10:00:00"])
        writer.writerow(["id", "day", "drug", "dose"])
        for patient, day, drug, dose in shuffled[part::file_count]:
            writer.writerow([chance.choice([patient, patient.lower()]), day.strftime(spelling), drug, dose])
        folder.save(text.getvalue(), f"fills_{part}.csv")
    assert Counter(folder.rows("id id, day date, drug text, dose number")) == Counter(fills)
