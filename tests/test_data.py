"""The shipped data, the Yale download and the splits."""

import hashlib
import http.server
import shutil
import socket
import threading
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

from helpers import data
from helpers.data import shipped


def sha256(array):
    return hashlib.sha256(array.tobytes()).hexdigest()


def test_indian_pines_from_any_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scene = data.load_indian_pines()
    assert sha256(scene.cube) == "36468dd7336c8bd37a80cced54362ea426f226703f3797ba494556fd8134e77f"
    assert (
        sha256(scene.labels) == "ebf20cfe0bce98f01885f0ab4fd1857925db3ef0a1f1624bbee3ffcb92425103"
    )
    assert scene.cube.shape == (145, 145, 200) and scene.name(9) == "Oats"


def test_orl_is_repaired():
    faces = data.load_faces("orl")
    assert (
        sha256(faces.images) == "fb256dc80af8e2cd1bce66ed4318e432913db18a4dd7f7264ac18860414cd0bb"
    )
    assert faces.people.tolist() == np.repeat(range(1, 41), 10).tolist()


def test_tables():
    assert data.load_table("seattle_weather").shape == (1461, 6)
    assert data.load_table("anscombe").shape == (44, 3)
    assert data.load_table("longley")["TOTEMP"].sum() == 1045072
    gaps = data.load_table("cars").isna().sum()
    assert gaps[gaps > 0].to_dict() == {"Miles_per_Gallon": 8, "Horsepower": 6}


def test_a_missing_or_damaged_file_is_named(tmp_path, monkeypatch):
    shutil.copy(shipped.DATA / "SHA256SUMS", tmp_path)
    (tmp_path / "cars.csv").write_bytes((shipped.DATA / "cars.csv").read_bytes()[:-100])
    monkeypatch.setattr(shipped, "DATA", tmp_path)
    with pytest.raises(ValueError, match=r"cars\.csv is damaged"):
        data.load_table("cars")
    with pytest.raises(FileNotFoundError, match=r"orl_faces\.npz is missing"):
        data.load_faces("orl")


def test_number_columns_says_what_it_leaves_out(capsys):
    names = data.number_columns(data.load_table("seattle_weather"), "wind")
    assert names == ["precipitation", "temp_max", "temp_min"]
    assert "'date', 'weather'" in capsys.readouterr().out


def test_yale(yale):
    assert yale.images.shape == (165, 32, 32) and yale.images.mean() == pytest.approx(98.4874941)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A stand-in Yale.mat on a loopback server, and an empty cache."""
    pixels = np.arange(2 * 1024).reshape(2, 1024) % 251
    savemat(tmp_path / "Yale.mat", {"X": pixels, "Y": [[1], [2]]})
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.delenv("WORKBOOK_DATA", raising=False)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
        monkeypatch.setattr(shipped, "YALE_URL", f"http://127.0.0.1:{server.server_port}/Yale.mat")
        digest = hashlib.sha256((tmp_path / "Yale.mat").read_bytes()).hexdigest()
        monkeypatch.setattr(shipped, "YALE_SHA256", digest)
        yield tmp_path / "Yale.mat"
        server.shutdown()


def test_yale_is_downloaded_once_and_upright(mirror):
    assert data.load_faces("yale").images[0, :3, 0].tolist() == [0, 1, 2]
    mirror.unlink()
    assert data.load_faces("yale").people.tolist() == [1, 2]


def test_a_wrong_download_is_not_kept(mirror):
    mirror.write_text("<html>Please log in</html>")
    with pytest.raises(ValueError, match=r"Put Yale\.mat in .*cache"):
        data.load_faces("yale")
    assert not list((mirror.parent / "cache").iterdir())


def test_a_silent_server_times_out(mirror, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(shipped, "YALE_URL", f"http://127.0.0.1:{silent.getsockname()[1]}/")
        monkeypatch.setattr(shipped, "TIMEOUT_SECONDS", 0.1)
        with pytest.raises(ValueError, match="could not be downloaded"):
            data.load_faces("yale")


def test_another_file_called_yale_is_left_alone(mirror, monkeypatch):
    mirror.write_text("mine")
    monkeypatch.setenv("WORKBOOK_DATA", str(mirror.parent))
    with pytest.raises(ValueError, match=r"Yale\.mat is damaged"):
        data.load_faces("yale")
    assert mirror.read_text() == "mine"


def test_the_courses_budget():
    labels = data.load_indian_pines().labels
    train, test = data.split_per_class(labels, 30, ignore=0)
    assert (len(train), len(test)) == (437, 9812)
    first, _ = data.split_per_class(labels, 30, seed=None, ignore=0)
    assert set(np.flatnonzero(labels == 2)[:30]) < set(first)


@given(st.lists(st.sampled_from("abcd"), min_size=3), st.integers(1, 5), st.integers(0, 99))
def test_splits_are_seeded_partitions(labels, size, seed):
    y, m = np.array(labels), len(labels)
    train, test = data.split_per_class(y, size, seed)
    assert np.array_equal(train, data.split_per_class(y, size, seed)[0])
    for label in set(labels):
        assert sum(y[train] == label) == max(1, min(size, labels.count(label) // 2))
    three = data.folds(y, 3, seed)
    for a, b in [(train, test), data.random_split(m, 2, seed), *three]:
        assert sorted([*a, *b]) == list(range(m))
    assert sorted(np.concatenate([held for _, held in three])) == list(range(m))
    assert np.ptp([sum(y[held] == "a") for _, held in three]) <= 1
