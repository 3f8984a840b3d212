from datetime import date

import pytest

DAY = date(2016, 1, 31)


def save_column(folder, values, delimiter=","):
    quoted = (value.replace('"', '""') for value in values)
    folder.save(f"row{delimiter}v\n" + "".join(f'1{delimiter}"{value}"\n' for value in quoted))


def read_column(folder, kind):
    return [value for (value,) in folder.rows(f"v {kind}")]


@pytest.mark.parametrize(
    ("kind", "values", "expected"),
    [
        ("id", ["ab-1", " AB-1\xa0", "00591", "17.0", "12E45"], ["AB-1", "AB-1", "00591", "17", "12E45"]),
        ("code", ["002.0", "250.00", "00591", "v58.69 "], ["002.0", "250.00", "00591", "v58.69"]),
        ("text", ["Na", "None", " a  b ", "=1+1", "é"], ["Na", "None", "a  b", "=1+1", "é"]),
        ("text", ["<script>{{'a'}}\"\n,b"], ["<script>{{'a'}}\"\n,b"]),
        ("integer", ["2011", "2011.0", " +7 ", "-3.00", "1e+05"], [2011, 2011, 7, -3, 100000]),
        ("integer", ["1", "2", "3", "4", "1.5", "0x10", "99999999999"], [1, 2, 3, 4, None, None, None]),
        ("number", ["1.234", ".5", "-2.5E-1", "inf", "<5"], [1.234, 0.5, -0.25, None, None]),
        ("number", ["1,5", "1.234,5", "1,234", "1 234"], [1.5, 1234.5, 1.234, 1234]),
        ("number", ["1.5", "1,234", "1,234,567.5"], [1.5, 1234, 1234567.5]),
        ("flag", ["1", "True", "yes", "1.0", "0", "FALSE", "2"], [True] * 4 + [False] * 2 + [None]),
        ("sex", ["f", "Female", "F", " M", "MALE"], ["female"] * 3 + ["male"] * 2),
        ("sex", ["U", "unknown", "F"], [None, None, "female"]),
        ("date", ["31/01/2016", "1.2.2016"], [DAY, date(2016, 2, 1)]),
        ("date", ["1/31/2016 12:00:00 AM", "1/2/2016"], [DAY, date(2016, 1, 2)]),
    ],
)
def test_values(folder, kind, values, expected):
    save_column(folder, values)
    assert read_column(folder, kind) == expected


def test_unambiguous_dates(folder):
    spellings = [
        *("2016-01-31", "2016/1/31", "2016.01.31", "20160131", "2016-Jan-31", "31-Jan-2016", "31JAN2016"),
        *("31 January 2016", "Jan 31, 2016", "Sunday, January 31, 2016", "Jan 31 2016 12:00AM"),
        *("2016-01-31 00:00:00.000", "2016-01-31T23:30:00-05:00", "2016-01-31T00:00Z", "31JAN2016:08:00:00"),
    ]
    save_column(folder, spellings)
    assert read_column(folder, "date") == [DAY] * len(spellings)


@pytest.mark.parametrize("kind", ["id", "code", "text", "integer", "number", "flag", "date", "sex"])
def test_missing_values_are_null_and_not_unreadable(folder, kind):
    save_column(folder, ["", "   ", "NULL", "NA", "N/A", " null "])
    assert read_column(folder, f"{kind} strict") == [None] * 6


@pytest.mark.parametrize(
    ("kind", "values", "words"),
    [
        ("id", ["1", "2", "1.23E+11"], "'1.23E+11', which was saved as a number"),
        ("code", ["1", "2", "1,23E+11"], "'1,23E+11', which was saved as a number"),
        ("number", ["1,234", "12"], "'1,234', whose mark could be"),
        ("number", ["1.5", "2,5"], "mixes decimal points and decimal commas"),
        ("number", ["5 ft", "6 ft", "70"], "'5 ft', which is not a number (2 of 3 values)"),
        ("flag strict", ["0", "1", "2"], "'2', which is not 1, 0"),
        ("sex", ["1", "2"], "'1', which is not male"),
        ("date", ["01/02/2016"], "'01/02/2016', which could be day-first or month-first"),
        ("date", ["31/01/2016", "01/31/2016"], "mixes day-first and month-first"),
        ("date", ["2016-01-01", "2016-01-02", "2016-02-30"], "'2016-02-30', which is not a date"),
        ("date", ["16-01-31"], "two-digit year"),
        ("date", ["31-Jan-16"], "two-digit year"),
        ("date", ["42400"], "'42400', which is not a date"),
        ("date", ["infinity"], "not a date"),
    ],
)
def test_refusals(folder, kind, values, words):
    save_column(folder, values)
    message = folder.refusal(f"v {kind}")
    assert "fills.csv: column v " in message
    assert words in message


def test_a_point_between_semicolons_needs_a_clue(folder):
    folder.save("a;b\n1.234;2\n")
    assert "thousands separator" in folder.refusal("a number, b number")
    folder.save("a;b\n1.234;2,5\n")
    assert folder.rows("a number, b number") == [(1234, 2.5)]
    folder.save("a;b\n1.234;2.75\n")
    assert folder.rows("a number, b number") == [(1.234, 2.75)]


def test_the_date_order_setting(folder, monkeypatch):
    save_column(folder, ["01/02/2016", "1/2/16", "31-Jan-16", "2016-01-31"])
    for order, day in [("dmy", date(2016, 2, 1)), ("mdy", date(2016, 1, 2))]:
        monkeypatch.setenv("RISKMART_DATE_ORDER", order)
        assert read_column(folder, "date") == [day, day, DAY, DAY]
    save_column(folder, ["31/01/2016"])
    assert "RISKMART_DATE_ORDER is mdy" in folder.refusal("v date")


@pytest.mark.parametrize(
    ("kind", "stored", "expected"),
    [
        ("id", "17", "17"),
        ("id", "17::double", "17"),
        ("id", "'ab '::blob", "AB"),
        ("code", "null::double", None),
        ("text", "17", "17"),
        ("integer", "2011::double", 2011),
        ("integer", "'NaN'::double", None),
        ("number", "98.6::float", 98.6),
        ("number", "1.234", 1.234),
        ("number", "'NULL'", None),
        ("flag", "true", True),
        ("flag", "0", False),
        ("date", "date '2016-01-31'", DAY),
        ("date", "timestamp_ns '2016-01-31 23:59:00'", DAY),
        ("date", "timestamptz '2016-01-31 23:59:00+00'", DAY),
        ("date", "20160131", DAY),
        ("date", "'31/01/2016'", DAY),
    ],
)
def test_parquet_types(folder, kind, stored, expected):
    folder.save_parquet(f'select {stored} as "V"')
    assert read_column(folder, f"{kind} strict") == [expected]


def test_a_code_stored_as_a_fraction_is_refused(folder):
    folder.save_parquet("select 250.00::double as v")
    assert "zeros" in folder.refusal("v code")
