"""Text tables as people save them give the clean table, or a message that settles the doubt."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.data import bodies
from helpers.data.tables import read_table

CLEAN = {"area": [1200.5, -3.25, 7.0], "rooms": [3, 4, 5], "sold": ["yes", "no", "yes"]}
ROWS = "1200.5,3,yes\n-3.25,4,no\n7.0,5,yes\n"
TEXT = "area,rooms,sold\n" + ROWS


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **arguments):
        path = tmp_path / "table.CSV"
        path.write_bytes(text.encode(saved_as))
        return read_table(path, **arguments)

    return read


SPELLINGS = {
    "clean": TEXT,
    "tabs": TEXT.replace(",", "\t"),
    "bars": TEXT.replace(",", "|"),
    "semicolons": TEXT.replace(",", ";"),
    "full-width commas": TEXT.replace(",", "，"),
    "decimal commas": TEXT.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": TEXT.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'area,rooms,sold\n"1200,5",3,yes\n"-3,25",4,no\n"7,0",5,yes\n',
    "aligned": "   area rooms sold\n 1200.5     3  yes\n  -3.25\t4   no \n    7.0     5  yes\n",
    "windows": TEXT.replace("\n", "\r\n") + "\x1a",
    "old mac": TEXT.replace("\n", "\r"),
    "no last line end": TEXT.rstrip(),
    "stray spaces": TEXT.replace(",", " , ").replace("\n", " \n "),
    "empty rows": "\n\n" + TEXT.replace("\n", "\n\n,,\n"),
    "trailing separators": TEXT.replace("\n", ",,\n"),
    "trailing separators below the header": "area,rooms,sold\n" + ROWS.replace("\n", ",\n"),
    "empty first column": "".join(f",{line}\n" for line in TEXT.splitlines()),
    "title": "Houses\n" + TEXT,
    "padded title": ",Houses,\n2024,,\n" + TEXT,
    "many titles": "Houses, sold\n" + "A line of notes\n" * 9 + TEXT,
    "notes of full width": "Exported,2024,Ann\n\n" + TEXT,
    "comments": "# a, b, c\n" * 30 + TEXT.replace("no\n", "no\n# checked, twice, today\n"),
    "savetxt": "# " + TEXT,
    "source below": TEXT + "\nSource: the town hall\n",
    "totals below": TEXT + "Total,12,\n",
    "excel hint": "sep=;\n" + TEXT.replace(",", ";"),
    "thousands": TEXT.replace("1200.5", '"1,200.5"'),
    "german thousands": TEXT.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "spaced thousands": TEXT.replace("1200", "1\u202f200"),
    "unicode minus": TEXT.replace("-", "−"),
    "full-width digits": TEXT.replace("7.0", "７．０"),
    "exponents": TEXT.replace("1200.5", "+1.2005E+03"),
    "currency": TEXT.replace("1200.5", '"$1,200.50"').replace("-", "-$"),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings_give_the_clean_table(read, text):
    pd.testing.assert_frame_equal(read(text), pd.DataFrame(CLEAN))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [(e, "价格") for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk")]
    + [("cp1252", name) for name in ("año", "Fläche", "Temp °C", "µg", "preço €")]
    + [("utf-8", "$x_1$"), ("utf-8", "<b>"), ("utf-8", "# of rooms"), ("utf-8", "NA")],
)
def test_names_come_through_as_typed(read, encoding, name):
    assert read(f"{name},y\n1,2\n3,4\n", encoding).to_dict("list") == {name: [1, 3], "y": [2, 4]}


@pytest.mark.parametrize(
    "first", ["1,2,a", "1,,", ",,a", "?,NA,a", "1e3,-2,b", "0,1,a", '"1","2","a"']
)
def test_the_first_row_of_a_headerless_file_is_kept(read, capsys, first):
    table = read(f"{first}\n3,4,b\n5,6,a\n")
    assert (list(table), len(table)) == (["x1", "x2", "x3"], 3)
    assert capsys.readouterr().out == "table.CSV: no header, so the columns are x1, x2, x3.\n"


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "null", "?", "-", "None", "#DIV/0!"])
def test_a_missing_number_stays_missing(read, gap):
    table = read(f"x,y\n1,{gap}\n{gap},4\n5,6\n")
    np.testing.assert_array_equal(table, [[1, np.nan], [np.nan, 4], [5, 6]])


def test_a_guessed_encoding_is_named_and_can_be_overridden(read, capsys):
    read("价格,y\n1,2\n", "gbk")
    assert "text read as GB18030" in capsys.readouterr().out
    assert list(read("価格,y\n1,2\n", "shift_jis", encoding="shift_jis")) == ["価格", "y"]


def test_labels_that_look_missing_are_kept(read):
    assert list(read("x,y\n1,+\n2,-\n3,None\n")["y"]) == ["+", "-", "None"]


def test_cells_may_hold_separators_spaces_and_line_ends(read):
    assert list(read('x,y\n1,"a,b"\n2,"c\n\nd"\n3,e;f\n')["y"]) == ["a,b", "c\n\nd", "e;f"]
    table = read("home town   y\nNew York    1\nBonn        2\n")
    assert table.to_dict("list") == {"home town": ["New York", "Bonn"], "y": [1, 2]}


def test_repeated_and_absent_names_are_made_distinct(read):
    assert list(read(",a,a,a_2\n0,1,2,3\n")) == ["x1", "a", "a_3", "a_2"]


@pytest.mark.parametrize(
    ("text", "message", "arguments", "first_column"),
    [
        ("x\ty\n1,234\t2\n", "1234 or 1.234", {"decimal": "."}, [1234]),
        ("x\ty\n1,234\t2\n", "decimal=','", {"decimal": ","}, [1.234]),
        ('x,y\n"1,234",2\n', "decimal=','", {"decimal": ","}, [1.234]),
        ("x;y\n1.234;2\n", "1.234 or 1234", {"decimal": ","}, [1234]),
        ("price\n1,5\n2,5\n", "sep=';'", {"sep": ";"}, [1.5, 2.5]),
        ("0,1,2\n5,6,8\n", "header=True", {"header": True}, [5]),
        ("0,1,2\n5,6,8\n", "header=False", {"header": False}, [0, 5]),
        ("town,2019,2020\nBonn,6,8\n", "header=True", {"header": True}, ["Bonn"]),
        ("yes\nno\nno\n", "header=False", {"header": False}, ["yes", "no", "no"]),
        ("x,y\nm,kg\n1,2\n3,4\n", r"skip=\[2\]", {"skip": [2]}, [1, 3]),
        ("Houses, Bonn\nx,y\n1,2\n3,4\n", "skip=1", {"skip": 1}, [1, 3]),
        ("a b\nr1 1 2\nr2 3 4\n", "header=True", {"header": True}, ["r1", "r2"]),
        ("x,y\n1,2\n3,4,5\n6,7\n", r"line 3 .*skip=\[3\]", {"skip": [3]}, [1, 6]),
        ("Prose\n" * 30 + "x,y\n1,2\n3,4\n", "long text.*skip=", {"skip": 30}, [1, 3]),
    ],
)
def test_a_doubt_is_named_and_an_argument_settles_it(read, text, message, arguments, first_column):
    with pytest.raises(ValueError, match=f"table.CSV: .*{message}"):
        read(text)
    assert list(read(text, **arguments).iloc[:, 0]) == first_column


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Houses\n" + TEXT, "skipped above the table: line 1 ('Houses')"),
        (TEXT + "Total,12,\n", "skipped the last row, 'Total'"),
        (TEXT + "Mean,4,\n", "the last row is called 'Mean'"),
        ("x;y\n1.234;2,5\n", "1.234 read as 1234"),
        ('x,y\n1,"a\n2,b\n3,c"\n4,d\n', "quotation marks join several lines"),
    ],
)
def test_the_student_is_told(read, capsys, text, told):
    read(text)
    assert told in capsys.readouterr().out


def test_a_clean_file_is_read_in_silence(read, capsys):
    read(TEXT)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("rows", [300, 300_000])
def test_what_comes_far_down_still_counts(read, rows):
    table = read("x\ty\n" + "1.234\t2\n" * rows + "5.678\t2,5\n")
    assert (table["x"][0], table["y"][rows]) == (1234, 2.5)


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        (TEXT + "8.5,6", {}, r"line 5 .* cut off"),
        ("a,b,c\n1,2,\n3,4\n5,6,7\n", {}, "line 3"),
        ("a b c\n1 2 3\n4   6\n7 8 9\n", {}, "line 3"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", {}, "2 cells, but the rows below have 4"),
        ('x,y\n1,"a\n2,b\n3,c\n', {}, "line 2 is never closed"),
        ("x,y\n", {}, "no rows of data"),
        ("# a\n# b\n", {"header": False}, "no rows of data"),
        (" \n,,\n", {}, "empty"),
        (TEXT + "\0\0\0", {"encoding": "utf-8"}, "NUL"),
        ('{"x": [1, 2]}', {}, "not a workbook or a plain table"),
        ("é,y\n1,2\n", {"encoding": "ascii"}, "encoding="),
        ("1," * 100_001, {}, "too large: .* columns"),
        (TEXT, {"header": 0}, "True or False"),
        (TEXT, {"sep": r"\s+"}, "one character"),
        (TEXT, {"decimal": ";"}, "decimal="),
        (TEXT, {"sheet": 1}, "does not apply"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_refusals_name_the_file_and_the_cause(read, text, arguments, cause):
    with pytest.raises(ValueError, match=f"table.CSV: .*{cause}"):
        read(text, **arguments)


def test_too_many_cells_are_refused(read, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_VALUES", 8)
    with pytest.raises(ValueError, match="too large: 9 cells"):
        read(TEXT)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    rows=st.lists(
        st.tuples(
            st.floats(-1e9, 1e9, allow_subnormal=False),
            st.integers(-(10**6), 10**6),
            st.sampled_from(["a", "b c", "d,e", 'f"g', "h;i", "价格"]),
        ),
        min_size=2,
        max_size=8,
    ),
    style=st.sampled_from([(",", "."), ("\t", "."), ("\t", ","), (";", ","), (";", ".")]),
    header=st.booleans(),
    title=st.sampled_from(["", "Results\n", "Results of 2024\n\n"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_round_trip(tmp_path_factory, rows, style, header, title, line_end, encoding):
    sep, mark = style
    text = io.StringIO()
    writer = csv.writer(text, delimiter=sep, lineterminator=line_end)
    writer.writerows([["x", "n", "label"]] * header)
    writer.writerows([f"{x:.16e}".replace(".", mark), n, label] for x, n, label in rows)
    path = tmp_path_factory.mktemp("round") / "table.txt"
    path.write_bytes((title + text.getvalue()).encode(encoding))
    table = read_table(path)
    x, n, labels = zip(*rows, strict=True)
    np.testing.assert_allclose(table.iloc[:, 0], x, rtol=1e-15)
    assert (tuple(table.iloc[:, 1]), tuple(table.iloc[:, 2])) == (n, labels)
