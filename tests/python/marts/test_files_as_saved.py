"""The whole sample, each table saved in another way and its rows shuffled, gives the same marts."""

import csv
import gzip
import itertools
import shutil

import pandas as pd
import pytest

from support import SAMPLE, Warehouse

FLAGS = ("DMIndicator", "Acute", "RefillAsNeeded", "GenericAllowed", "IsAbnormalValue")


def from_excel(table, path):
    table = table.rename(columns=lambda name: f" {name.upper()} ")
    text = table.to_csv(sep=";", index=False, lineterminator="\r\n")
    padding = ";" * (table.shape[1] - 1) + "\r\n"
    path.write_text(f"Monthly extract{padding}{padding}{text}{padding}", encoding="utf-8-sig", newline="")


def from_r(table, path):
    table.assign(note="checked, twice").to_csv(path, na_rep="NA", quoting=csv.QUOTE_ALL)


def from_sql_server(table, path):
    ids = {name: table[name].str.lower() for name in table if name.endswith("Guid")}
    table.assign(**ids).iloc[:, ::-1].to_csv(path.with_suffix(".txt"), sep="|", na_rep="NULL", index=False)


def from_pandas(table, path):
    years = {name: table[name] + ".0" for name in table if "year" in name.lower()}
    flags = {name: table[name].map({"1": "True", "0": "False"}) for name in table if name in FLAGS}
    text = table.assign(**years, **flags).to_csv(sep="\t", na_rep="N/A", index=False)
    path.with_suffix(".tsv.gz").write_bytes(gzip.compress(text.encode()))


def as_parquet(table, path):
    table.rename(columns=str.lower).to_parquet(path.with_suffix(".parquet"))


@pytest.fixture(scope="module")
def resaved(tmp_path_factory):
    data = tmp_path_factory.mktemp("resaved") / "Zoë's [new] extracts"
    ways = itertools.cycle([from_excel, from_r, from_sql_server, from_pandas, as_parquet])

    def save(table, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        table = table.replace({name: {"F": "Female", "M": "m"} for name in ("Gender", "sex") if name in table})
        next(ways)(table.sample(frac=1, random_state=0), path)

    for file in sorted(SAMPLE.rglob("*.csv")):
        save(pd.read_csv(file, dtype=str, na_values=["NULL"]), data / file.relative_to(SAMPLE))
    fills = pd.concat(map(pd.read_parquet, SAMPLE.glob("pharmacy/fills*.parquet")), ignore_index=True)
    days = pd.to_datetime(fills.dispensed_on).dt
    for part, spelling in enumerate(["%d-%b-%Y", "%Y-%m-%d 09:30:00", "%Y/%m/%d", "%b %d, %Y", "%Y%m%d"]):
        table = fills.assign(dispensed_on=days.strftime(spelling)).astype("str")
        save(table[part::5], data / "pharmacy" / f"Fills_{part}.csv")
    for source in ("pharmacy", "practice_fusion"):
        shutil.copy(SAMPLE / source / "SYNTHETIC.txt", data / source)

    warehouse = Warehouse(data, data.parent / "home")
    warehouse.json("build")
    return warehouse


@pytest.mark.parametrize(
    "rows",
    [
        "marts.practice_fusion_patients",
        "marts.practice_fusion_codes",
        "marts.pharmacy_patients",
        "marts.pharmacy_codes",
        "marts.labels where not starts_with(task, 'nhanes')",
    ],
)
def test_the_marts_equal_those_from_the_clean_files(resaved, sample_warehouse, rows):
    clean = sample_warehouse.frame(f"from {rows} order by all")
    assert len(clean) > 1000
    pd.testing.assert_frame_equal(resaved.frame(f"from {rows} order by all"), clean, rtol=1e-9)
