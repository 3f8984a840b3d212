"""The seeds against CDC's codebook, which also covers 2015-2016."""

import re
from collections import Counter

import pandas as pd
import pytest

from riskmart.sources.nhanes import published_files, read_seed
from support import PROJECT

# CDC published this file, and the codebook copy lacks it.
NOT_IN_CODEBOOK = {"ALB_CR_G"}
NON_ANSWER = re.compile(r"refus|don.?t know", re.IGNORECASE)


def seed_uses():
    """Each seed row with each of its cycles, files and variables."""
    files = published_files(PROJECT)
    return [
        (row, cycle["cycle"], files[cycle["cycle"], row["component"]], variable)
        for row in read_seed(PROJECT, "nhanes_variables")
        for cycle in read_seed(PROJECT, "nhanes_cycles")
        if cycle["letter"] in row["cycles"]
        for variable in row["variables"].split()
    ]


@pytest.fixture(scope="module")
def codebook(reference):
    book = pd.read_parquet(reference / "lookup" / "nhanes_codebook.parquet")
    book = book[book.TableName.isin(published_files(PROJECT).values()) & (book.CodeOrValue != ".")]
    book = book.drop_duplicates(["TableName", "Variable", "CodeOrValue"])
    entries = {}
    for row in book.itertuples():
        entries.setdefault((row.TableName, row.Variable.upper()), []).append(row)
    return entries


@pytest.fixture(scope="module")
def documented(codebook):
    return [
        (row, cycle, file, variable, codebook.get((file, variable)))
        for row, cycle, file, variable in seed_uses()
        if file not in NOT_IN_CODEBOOK
    ]


def test_a_feature_has_one_kind_and_one_row_for_each_cycle():
    rows = read_seed(PROJECT, "nhanes_variables")
    assert max(Counter((row["feature"], letter) for row in rows for letter in row["cycles"]).values()) == 1
    assert len({(row["feature"], row["kind"]) for row in rows}) == len({row["feature"] for row in rows})


def test_recodes_and_skips_name_things_that_exist():
    variables = read_seed(PROJECT, "nhanes_variables")
    recodes = {row["recode"] for row in read_seed(PROJECT, "nhanes_recodes")}
    assert {row["recode"] for row in variables} - {""} == recodes
    skipped = {row[key] for row in read_seed(PROJECT, "nhanes_skips") for key in ("feature", "gate_feature")}
    assert skipped <= {row["feature"] for row in variables}


def test_every_variable_is_in_its_cycle_s_file(documented):
    assert [(file, variable) for _, _, file, variable, entries in documented if not entries] == []


def test_2015_2016_is_mapped_wherever_both_its_neighbours_are():
    letters = {}
    for row in read_seed(PROJECT, "nhanes_variables"):
        letters.setdefault(row["feature"], set()).update(row["cycles"])
    assert [feature for feature, has in letters.items() if {"H", "J"} <= has and "I" not in has] == []


def test_every_code_is_blanked_or_recoded_and_no_real_value_is_blanked(documented):
    recodes = {(row["recode"], row["code"]) for row in read_seed(PROJECT, "nhanes_recodes")}
    faults = []
    for row, _, file, variable, entries in documented:
        missing = row["missing_codes"].split()
        ranges = [entry.CodeOrValue.split(" to ") for entry in entries if " to " in entry.CodeOrValue]
        top = max((float(high) for _, high in ranges), default=None)
        faults += [(file, variable, code) for code in missing for low, high in ranges
                   if code != "0" and float(low) <= float(code) <= float(high)]  # fmt: skip
        for entry in entries:
            code = entry.CodeOrValue
            if not code.isdigit() or code in missing or (row["recode"], code) in recodes:
                continue
            # A number may keep a code that merely caps its range, such as "80 years or older".
            is_sentinel = re.fullmatch(r"(\d)\1+", code) and top is not None and float(code) > 1.5 * top
            needs_recode = row["kind"] != "number" and row["recode"]
            if NON_ANSWER.match(entry.ValueDescription) or is_sentinel or needs_recode:
                faults.append((file, variable, code))
    assert faults == []


def test_the_mart_keeps_as_many_answers_as_the_codebook_counts(documented, real_warehouse):
    implied = {row["feature"] for row in read_seed(PROJECT, "nhanes_skips")}
    rows = real_warehouse.frame("select cycle as loaded, count(columns(*)) from marts.nhanes_patients group by all")
    counts = rows.set_index("loaded")
    compared, differences = 0, []
    for row, cycle, _, variable, entries in documented:
        feature = row["feature"]
        is_plain = row["variables"] == variable and row["component"] != "RXQ_RX" and feature not in implied
        has_zero_in_range = "0" in row["missing_codes"].split()
        if is_plain and not has_zero_in_range and cycle in counts.index and feature in counts:
            expected = sum(entry.Count for entry in entries if entry.CodeOrValue not in row["missing_codes"].split())
            compared += 1
            if counts.loc[cycle, feature] != expected:
                differences.append((cycle, feature, counts.loc[cycle, feature], expected))
    assert compared > 1000
    # WHQ_D itself holds one more answer than its codebook counts.
    assert differences == [("2005-2006", "lost_weight_on_purpose", 1071, 1070)]
