"""Faces and scenes in .mat, .npy and .npz files."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from helpers.data.faces import read_faces
from helpers.data.scenes import read_scene

RNG = np.random.default_rng(0)
CUBE = RNG.integers(0, 9000, (4, 6, 5)).astype(np.int16)
LABELS = RNG.choice([0, 1, 10, 14], (4, 6))
PEOPLE = np.array([1, 1, 2, 2, 10, 10])


def save_73(path, variables):
    """MATLAB's version 7.3: HDF5 behind a 512-byte header, with every array's axes reversed."""
    h5py = pytest.importorskip("h5py", reason="h5py has no build for this Python")
    with h5py.File(path, "w", userblock_size=512) as file:
        for name, array in variables.items():
            file[name] = np.atleast_2d(array).T
            file[name].attrs["MATLAB_class"] = np.bytes_(
                array.dtype.name.replace("float64", "double")
            )
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")


def save_npz(path, variables):
    with path.open("wb") as file:
        np.savez_compressed(file, **variables)


def portraits(height, width):
    """Six pictures that are smooth, and nearly their own mirror images, as faces are."""
    down, across = np.meshgrid(np.linspace(0, 1, height), np.linspace(-1, 1, width), indexing="ij")
    return 100 * np.cos(5 * down) - 60 * across**2 + RNG.normal(size=(6, height, width))


def flat(images, order):
    return np.array([image.ravel(order) for image in images])


@pytest.fixture
def mat(tmp_path):
    def mat(name="a.mat", **variables):
        savemat(tmp_path / name, variables)
        return tmp_path / name

    return mat


@pytest.mark.parametrize("save", [savemat, save_73])
@pytest.mark.parametrize("names", [("fea", "gnd"), ("X", "Y"), ("pictures", "who")])
@pytest.mark.parametrize("in_columns", [False, True])
@pytest.mark.parametrize("order", ["F", "C"])
def test_faces_come_out_upright(tmp_path, capsys, save, names, in_columns, order):
    images = portraits(16, 16)
    rows = flat(images, order)
    save(tmp_path / "a.MAT", {names[0]: rows.T if in_columns else rows, names[1]: PEOPLE * 1.0})
    faces = read_faces(tmp_path / "a.MAT")
    np.testing.assert_array_equal(faces.images, images)
    np.testing.assert_array_equal(faces.people, PEOPLE.astype(np.int64), strict=True)
    told = capsys.readouterr().out
    assert "square, 16 × 16" in told
    assert ("row by row" in told) == (order == "C")


@pytest.mark.parametrize("order", ["F", "C"])
def test_faces_that_are_not_square_need_a_shape(mat, order):
    images = portraits(20, 14)
    path = mat(fea=flat(images, order), gnd=PEOPLE)
    with pytest.raises(ValueError, match=r"a\.mat: .*shape=.*\(20, 14\)"):
        read_faces(path)
    with pytest.raises(ValueError, match="makes 400 pixels, but there are 280"):
        read_faces(path, shape=(20, 20))
    np.testing.assert_array_equal(read_faces(path, shape=(20, 14)).images, images)


def test_an_order_that_is_given_is_obeyed(mat):
    images = portraits(16, 16)
    faces = read_faces(mat(X=flat(images, "F"), Y=PEOPLE), order="C")
    np.testing.assert_array_equal(faces.images, images.swapaxes(1, 2))


@pytest.mark.parametrize("axis", [0, 2])
def test_a_stack_of_faces(mat, axis):
    images = portraits(5, 4)
    faces = read_faces(mat(faces=np.moveaxis(images, 0, axis), who=PEOPLE))
    np.testing.assert_array_equal(faces.images, images)


def test_doubtful_faces(mat):
    rows = RNG.random((6, 4))
    path = mat(a=rows, b=rows + 1, gnd=PEOPLE)
    with pytest.raises(ValueError, match=r"could be the images: 'a' .* 'b' .*images='a'"):
        read_faces(path)
    assert read_faces(path, images="b").images.min() >= 1
    path = mat(fea=RNG.random((4, 4)), gnd=PEOPLE[:4])
    with pytest.raises(ValueError, match="axis=0"):
        read_faces(path)
    assert read_faces(path, axis=1).images.shape == (4, 2, 2)
    with pytest.raises(ValueError, match=r"wrong shape.*'gnd' \(5\)"):
        read_faces(mat(fea=rows, gnd=PEOPLE[:5]))


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    shape=st.tuples(st.integers(2, 6), st.integers(2, 6), st.integers(2, 6)),
    dtype=st.sampled_from(["uint8", "int16", "float64"]),
    save=st.sampled_from([savemat, save_73, save_npz]),
    together=st.booleans(),
)
def test_scene_round_trip(tmp_path_factory, shape, dtype, save, together):
    rng, folder = np.random.default_rng(shape), tmp_path_factory.mktemp("scene")
    cube, labels = rng.integers(0, 200, shape).astype(dtype), rng.choice([0.0, 3, 12], shape[:2])
    extras = {"wavelengths": np.linspace(400, 2500, shape[2]).round()}
    save(folder / "a.mat", {"q": cube} | extras | ({"p": labels} if together else {}))
    save(folder / "b.mat", {"p": labels})
    scene = read_scene(folder / "a.mat", None if together else folder / "b.mat")
    np.testing.assert_array_equal(scene.cube, cube, strict=True)
    np.testing.assert_array_equal(scene.labels, labels.astype(np.int64), strict=True)


def test_npy_with_bands_first_and_flat_labels(tmp_path, capsys):
    np.save(tmp_path / "cube.npy", np.moveaxis(CUBE, 2, 0))
    np.save(tmp_path / "gt.npy", LABELS.ravel())
    scene = read_scene(str(tmp_path / "cube.npy"), str(tmp_path / "gt.npy"))
    np.testing.assert_array_equal(scene.cube, CUBE)
    np.testing.assert_array_equal(scene.labels, LABELS)
    told = capsys.readouterr().out
    assert "bands first" in told
    assert "row by row" in told


@pytest.mark.parametrize("width", [4, 6])
def test_the_courses_own_layout(mat, capsys, width):
    cube, labels = CUBE[:, :width], LABELS[:, :width]
    path = mat(pixels=cube.reshape(-1, 5, order="F").T, Label=labels.reshape(-1, 1, order="F"))
    if width == 4:
        scene = read_scene(path)
        assert "square, 4 × 4" in capsys.readouterr().out
    else:
        with pytest.raises(ValueError, match=r"shape=\(height, width\)"):
            read_scene(path)
        scene = read_scene(path, shape=(4, 6))
    np.testing.assert_array_equal(scene.cube, cube)
    np.testing.assert_array_equal(scene.labels, labels)


def test_several_maps_are_listed_and_one_can_be_chosen(mat):
    path = mat(x=CUBE, train=LABELS, test=LABELS * 2)
    with pytest.raises(ValueError, match=r"could be the labels: 'train' .* 'test' .*labels="):
        read_scene(path)
    assert read_scene(path, labels="test").labels.max() == 28


@pytest.mark.parametrize(
    ("cube", "labels", "message"),
    [
        (CUBE, LABELS.T, r"gt\.mat: the labels have the wrong shape.*6 × 4"),
        (CUBE, LABELS + 0.5, r"gt\.mat: .*whole numbers"),
        (CUBE, LABELS - 1, r"gt\.mat: .*negative"),
        (np.where(CUBE > 4000, np.nan, CUBE), LABELS, r"a\.mat: .*NaN"),
        (LABELS, CUBE, r"a\.mat: .*Swap the paths"),
        (CUBE, None, r"a\.mat: .*no labels.*labels_path"),
        (LABELS, None, r"a\.mat: .*no cube"),
    ],
)
def test_scenes_that_are_refused(mat, cube, labels, message):
    with pytest.raises(ValueError, match=message):
        read_scene(mat(v=cube), None if labels is None else mat("gt.mat", w=labels))


@pytest.mark.parametrize("save", [savemat, save_73, save_npz])
def test_a_file_cut_off_anywhere_is_refused(tmp_path, save):
    path = tmp_path / "a.mat"
    save(path, {"cube": CUBE, "labels": LABELS})
    whole = path.read_bytes()
    for end in range(1, len(whole), len(whole) // 40):
        path.write_bytes(whole[:end])
        with pytest.raises(ValueError, match=r"a\.mat: "):
            read_scene(path)
