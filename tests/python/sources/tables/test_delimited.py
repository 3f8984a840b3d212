import gzip
from datetime import date

import pytest

COLUMNS = "patient_id id required, day date required, drug text, dose number"
CLEAN = "patient_id,day,drug,dose\nA1,2016-01-31,Café,2.5\n007,2015-12-01,insulin,\n"
ROWS = [("A1", date(2016, 1, 31), "Café", 2.5), ("007", date(2015, 12, 1), "insulin", None)]
LINES = CLEAN.splitlines()

SAME_TABLE = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 1),
    "no last line end": CLEAN.rstrip(),
    "byte-order mark": "\ufeff" + CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "all quoted": "\ufeff" + "".join('"' + line.replace(",", '","') + '"\n' for line in LINES),
    "padded": CLEAN.replace(",", " , "),
    "header spelling": CLEAN.replace(LINES[0], " Patient ID ,DAY,Drug,dose"),
    "column order": "".join(",".join(reversed(line.split(","))) + "\n" for line in LINES),
    "extra columns": CLEAN.replace("\n", ",note,note\n"),
    "write.csv": f'"",{LINES[0]}\n"1",{LINES[1]}\n"2",{LINES[2]}NA\n',
    "write.table": f'{LINES[0]}\n"1",{LINES[1]}\n"2",{LINES[2]}NA\n',
    "delimiter after rows": f"{LINES[0]}\n{LINES[1]},\n{LINES[2]},\n",
    "delimiter after header": CLEAN.replace("dose", "dose,"),
    "blank lines": "\n" + CLEAN.replace("\n", "\n\n"),
    "lines of spaces": CLEAN.replace("\n", "\n  \n"),
    "empty rows": CLEAN.replace("\n", "\n,,,\n"),
    "title": 'Fills; "all" stores\nday,Monday\n\n' + CLEAN,
    "title in a cell": '"Fills\nby day",,,\n,,,\n' + CLEAN,
    "joined files": f"{LINES[0]}\n{LINES[1]}\n{LINES[0]}\n{LINES[2]}\n",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_saved_forms_give_the_same_rows(folder, form):
    folder.save(SAME_TABLE[form])
    assert folder.rows(COLUMNS) == ROWS


def test_gzip(folder):
    folder.save(gzip.compress(CLEAN.encode()), "FILLS.TXT.GZ")
    assert folder.rows(COLUMNS) == ROWS


@pytest.mark.parametrize("content", [gzip.compress(CLEAN.encode())[:-12], CLEAN], ids=["cut", "plain"])
def test_broken_gzip_is_refused(folder, content):
    folder.save(content, "fills.csv.gz")
    assert "cut off, or is not gzip" in folder.refusal(COLUMNS)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_need_the_setting(folder, monkeypatch, encoding):
    folder.save(CLEAN.encode(encoding))
    assert "RISKMART_ENCODING" in folder.refusal(COLUMNS)
    monkeypatch.setenv("RISKMART_ENCODING", encoding)
    assert folder.rows(COLUMNS) == ROWS


FAR_DOWN = CLEAN + "B2,2016-01-01,aspirin,1\n" * 1000
BROKEN = {
    "empty": ("", "is empty"),
    "only blank lines": ("\ufeff\r\n\r\n", "is empty"),
    "no header": ("SECRET,2016-01-01,aspirin,1\n", "no column patient_id"),
    "missing column": (CLEAN.replace("day", "week"), "no column day"),
    "repeated column": (CLEAN.replace("dose", "Drug"), "drug twice"),
    "short row": (CLEAN + "SECRET,2016-01-01", "line 4 has 2 of the header's 4 fields"),
    "short in an unread column": ("patient_id,day,note\nA,2016-01-01,x\nSECRET,2016-01-01\n", "line 3"),
    "long row": (CLEAN + "SECRET,2016-01-01,a,b,1\n", "line 4 has more fields"),
    "long row with an empty end": (FAR_DOWN + "SECRET,2016-01-01,a,5,\n", "line 1004 has more fields"),
    "totals": (CLEAN + "Total,,,2.5\n", "row of totals"),
    "cut inside quotes": (CLEAN + 'SECRET,2016-01-01,a,"1', "quote"),
    "rows inside quotes": (CLEAN + 'A,"2016-01-01,a,1\nSECRET,2016-01-01",a,1\n', "column day"),
    "late bad byte": (FAR_DOWN.encode() + b"SECRET,2016-01-01,\xe9,1\n", "not UTF-8"),
    "long line": (FAR_DOWN + f"SECRET,2016-01-01,{'x' * 1_100_000},1\n", "limit of 1,000,000 bytes"),
    "many columns": ("patient_id,day" + ",x" * 2000 + "\n", "limit of 2,000"),
}


@pytest.mark.parametrize("form", BROKEN)
def test_refusals_name_the_file_and_cause_but_no_row(folder, form):
    content, cause = BROKEN[form]
    folder.save(content)
    message = folder.refusal(COLUMNS)
    assert "fills.csv" in message
    assert cause in message
    assert "SECRET" not in message
    assert list(folder.cache.folder.iterdir()) == []


def test_a_file_at_the_limits_is_read(folder):
    rest = "," * 1998
    folder.save(f"patient_id,drug{rest}\nA,{'x' * 990_000}{rest}\n,{rest}\n")
    assert folder.rows("patient_id id, drug text") == [("A", "x" * 990_000)]


def test_a_row_is_skipped_only_if_wholly_empty_and_is_counted(folder):
    folder.save("drug,note\n,\n,kept\naspirin,\n")
    assert folder.rows("drug text") == [(None,), ("aspirin",)]
    assert folder.facts("drug text") == [("fills.csv", 2, 1, "drug", True, 0)]
