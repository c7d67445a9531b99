"""Tables in spreadsheets and in files of arrays."""

import datetime
import zipfile

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Font
from scipy import sparse
from scipy.io import savemat

from helpers.data import spreadsheets
from helpers.data.tables import read_table

X = np.array([[1.5, 2], [3, 4], [5, 6]])


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_the_first_sheet_is_read_and_the_others_are_named(tmp_path, capsys):
    path = workbook(tmp_path / "a.XLSX", one=[["x"], [1]], two=[["y"], [2.5]])
    assert read_table(path).to_dict("list") == {"x": [1]}
    assert "'two'" in capsys.readouterr().out
    for sheet in ("two", 1):
        assert read_table(path, sheet=sheet).to_dict("list") == {"y": [2.5]}
    with pytest.raises(ValueError, match=r"a\.XLSX: .*no sheet 'three'.*'one', 'two'"):
        read_table(path, sheet="three")


def test_a_sheet_as_people_lay_it_out(tmp_path):
    day = datetime.date(2024, 1, 31)
    rows = [[], ["Houses"], [], [None, " area ", "rooms", "day", "sold"]]
    rows += [[None, 1.234, 3, day, True], [], [None, "2,5", None, day, False]]
    table = read_table(workbook(tmp_path / "a.xlsx", one=rows))
    assert list(table) == ["area", "rooms", "day", "sold"]
    np.testing.assert_array_equal(table[["area", "rooms"]], [[1.234, 3], [2.5, np.nan]])
    assert (list(table["day"]), list(table["sold"])) == (["2024-01-31"] * 2, [True, False])


def test_a_headerless_sheet_keeps_its_first_row(tmp_path):
    table = read_table(workbook(tmp_path / "a.xlsx", one=X.tolist()))
    assert table.to_dict("list") == {"x1": [1.5, 3, 5], "x2": [2, 4, 6]}


def test_a_far_cell_is_refused_but_far_formatting_is_not(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=X.tolist())
    book = openpyxl.load_workbook(path)
    book.active["XFD1048576"].font = Font(bold=True)
    book.save(path)
    assert read_table(path).shape == (3, 2)
    book.active["XFD1048576"] = 1
    book.save(path)
    with pytest.raises(ValueError, match=r"too large: .* cells on a sheet"):
        read_table(path)


def test_bad_workbooks_are_refused(tmp_path, monkeypatch):
    path = workbook(tmp_path / "a.xlsx", one=X.tolist())
    (tmp_path / "cut.xlsx").write_bytes(path.read_bytes()[:2000])
    with pytest.raises(ValueError, match=r"cut\.xlsx: .*cut off"):
        read_table(tmp_path / "cut.xlsx")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", "1,2")
    with pytest.raises(ValueError, match="zip archive"):
        read_table(tmp_path / "a.zip")
    monkeypatch.setattr(spreadsheets, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="bytes unpacked"):
        read_table(path)


@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "y": [0, 1, 1]},
        {"x": X.T, "Y": [[0.0], [1.0], [1.0]]},
        {"X": sparse.csc_array(X), "y": [0, 1, 1]},
        {"X": X, "y": [0, 1, 1], "Xval": X * 2, "yval": [1, 1, 1]},
        {"gnd": [0, 1, 1], "fea": X},
        {"data": {"X": X, "y": [0, 1, 1]}},
    ],
)
def test_mat_tables(tmp_path, variables):
    savemat(tmp_path / "a.mat", variables)
    expected = {"x1": [1.5, 3, 5], "x2": [2, 4, 6], "y": [0, 1, 1]}
    assert read_table(tmp_path / "a.mat").to_dict("list") == expected


@pytest.mark.parametrize("dtype", [object, str])
def test_text_labels_in_a_cell_array_or_a_char_matrix(tmp_path, dtype):
    savemat(tmp_path / "a.mat", {"X": X, "y": np.array(["cat", "horse", "cat"], dtype)})
    assert list(read_table(tmp_path / "a.mat")["y"]) == ["cat", "horse", "cat"]


def test_the_handle_of_a_matlab_table_is_not_data(tmp_path):
    savemat(tmp_path / "a.mat", {"T": np.array([0xDD000000, 2, 1, 1, 1, 1], np.uint32)})
    with pytest.raises(ValueError, match="table2array"):
        read_table(tmp_path / "a.mat")


def test_doubtful_mat_tables(tmp_path):
    path = tmp_path / "a.mat"
    savemat(path, {"A": X, "B": X * 2, "t": [0, 1, 1]})
    with pytest.raises(ValueError, match=r"'A' \(3 × 2\), 'B'.*variables="):
        read_table(path)
    assert list(read_table(path, variables=("B", "t"))["x1"]) == [3, 6, 10]
    savemat(path, {"X": X, "y": [0, 1, 1, 0]})
    with pytest.raises(ValueError, match=r"a\.mat: .*wrong shape"):
        read_table(path)
