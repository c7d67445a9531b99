"""Public files, in the folder named by WORKBOOK_SAMPLES, give the answers in its MANIFEST.tsv."""

import ast
import csv
import os
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.io import loadmat, savemat

from helpers.data.columns import features_and_target
from helpers.data.faces import read_faces
from helpers.data.scenes import read_scene
from helpers.data.tables import read_table

SAMPLES = Path(os.environ.get("WORKBOOK_SAMPLES", "absent"))
if not (SAMPLES / "MANIFEST.tsv").is_file():
    pytest.skip("WORKBOOK_SAMPLES does not name the folder of samples", allow_module_level=True)

with (SAMPLES / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
    ANSWERS = {row["path"]: row["right answer"] for row in csv.DictReader(manifest, delimiter="\t")}


def samples(pattern):
    return pytest.mark.parametrize("name", [name for name in ANSWERS if re.match(pattern, name)])


def stated(name, pattern):
    """The value that the sample's answer gives, or None where it gives none."""
    match = re.search(pattern, ANSWERS[name])
    return match and ast.literal_eval(match[1])


@samples("tables/(?!hello)")
def test_tables(name):
    table = read_table(SAMPLES / name)
    assert table.shape == (
        stated(name, r"(\d+) rows"),
        stated(name, r"(\d+) columns") + ("X " in ANSWERS[name]),
    )
    if header := stated(name, r"header (\[.*?\])"):
        assert list(table) == header
    column = table.iloc[:, stated(name, r"index (\d+)") or 0]
    assert column.sum() == pytest.approx(stated(name, r"sum ([\d.]+)"), rel=1e-9)
    assert np.argwhere(table.isna()).tolist() == (stated(name, r"(\[\[.*\]\])") or [])
    if counts := stated(name, r"counts (\{.*?\})"):
        assert Counter(table.iloc[:, -1]) == counts
    if theta := stated(name, r"unscaled\) (\[.*?\])"):
        X, y = features_and_target(table, -1)
        X = X[:, X.std(axis=0) > 0]
        assert np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0] == pytest.approx(theta, rel=1e-8)


@samples("nist/")
def test_nist_files_are_refused_until_their_prose_is_skipped(name):
    with pytest.raises(ValueError, match=f"{Path(name).name}: .*skip="):
        read_table(SAMPLES / name)
    table = read_table(SAMPLES / name, skip=60)
    assert table.shape == (stated(name, r"(\d+) rows"), stated(name, r"(\d+) columns"))
    assert table["x1"].sum() == pytest.approx(stated(name, r"sum ([\d.]+)"))


@samples(r"(faces/|\.\./data/).*(\.mat|Readme\.txt)")
def test_faces(name):
    if "v73" in name:
        pytest.importorskip("h5py")
    path = SAMPLES / name
    faces = read_faces(path if path.suffix == ".mat" else path.parent)
    m, height, width = (stated(name, p) for p in (r"(\d+) images", r"(\d+) x", r"x (\d+)"))
    assert faces.images.shape == (m, height, width)
    assert len(set(faces.people)) == stated(name, r"(\d+) people")
    assert faces.images.mean() == pytest.approx(stated(name, r"mean pixel ([\d.]+)"))
    assert len({image.tobytes() for image in faces.images}) == stated(
        name, r"distinct images (\d+)"
    )
    if path.suffix == ".mat":
        np.testing.assert_array_equal(faces.images, read_faces(path, order="F").images)


def test_both_versions_of_orl_are_in_matlabs_order():
    rows = loadmat(SAMPLES / "faces/ORL_32x32.mat")["fea"].astype(float)
    upright = rows.reshape(-1, 32, 32).swapaxes(1, 2)
    np.testing.assert_array_equal(read_faces(SAMPLES / "faces/ORL_32x32.mat").images, upright)
    pytest.importorskip("h5py")
    unit = upright / np.linalg.norm(rows, axis=1)[:, None, None]
    np.testing.assert_allclose(read_faces(SAMPLES / "faces/v73/ORL_32x32.mat").images, unit)


def test_each_picture_of_the_yale_folder():
    faces = read_faces(SAMPLES / "faces/yalefaces")
    names = sorted(name for name in ANSWERS if "yalefaces/subject" in name)
    means = [stated(name, r"mean pixel ([\d.]+)") for name in names]
    assert faces.images.mean(axis=(1, 2)) == pytest.approx(means)
    assert list(faces.people) == [Path(name).stem for name in names]


def test_real_faces_are_upright_whichever_program_flattened_them(tmp_path):
    cropped = read_faces(SAMPLES / "faces/ORL_32x32.mat")
    off_centre = read_faces(SAMPLES / "faces/yalefaces", shape=(64, 64))
    for faces, order in ((cropped, "C"), (off_centre, "F")):
        rows = [image.ravel(order) for image in faces.images]
        savemat(tmp_path / "a.mat", {"X": rows, "Y": faces.people})
        np.testing.assert_array_equal(read_faces(tmp_path / "a.mat").images, faces.images)


def test_salinas():
    cube, labels = "scenes/SalinasA_corrected.mat", "scenes/SalinasA_gt.mat"
    scene = read_scene(SAMPLES / cube, SAMPLES / labels)
    assert scene.cube.shape == stated(cube, r"shape (\(.*?\))")
    assert scene.cube.mean() == pytest.approx(stated(cube, r"mean ([\d.]+)"))
    assert list(scene.cube[0, 0, :3]) == stated(cube, r"=(\[.*\])")
    assert Counter(scene.labels.ravel()) == stated(labels, r"(\{.*\})")


def test_indian_pines_labels_need_a_cube(tmp_path):
    name = "scenes/Indian_pines_gt.mat"
    with pytest.raises(ValueError, match=r"Indian_pines_gt\.mat: .*no cube"):
        read_scene(SAMPLES / name)
    np.save(tmp_path / "cube.npy", np.zeros((145, 145, 2)))
    scene = read_scene(tmp_path / "cube.npy", SAMPLES / name)
    assert Counter(scene.labels.ravel()) == stated(name, r"(\{.*\})")


def test_octave_text_is_refused():
    with pytest.raises(ValueError, match=r"hello\.mat: .*Octave"):
        read_table(SAMPLES / "tables/hello.mat")
