"""Folders of face pictures."""

import numpy as np
import pytest
from PIL import ExifTags, Image

from helpers.data import folders
from helpers.data.faces import read_faces

FACE = np.add.outer(np.arange(12) * 15, np.arange(8) * 5).astype(np.uint8)


@pytest.fixture
def put(tmp_path):
    def put(*names, picture=FACE, **options):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
            image.save(tmp_path / name, **options)
        return tmp_path

    return put


@pytest.mark.parametrize("suffix", ["pgm", "PNG", "jpg", "bmp", "gif", "tif", "webp"])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_formats_in_a_folder_for_each_person(put, suffix, mode):
    names = [f"{person}/1.{suffix}" for person in ("s10", "s2", "价格")]
    faces = read_faces(put(*names, picture=Image.fromarray(FACE).convert(mode)))
    assert list(faces.people) == ["s2", "s10", "价格"]
    np.testing.assert_allclose(faces.images, [FACE] * 3, atol=6 * (suffix in ("jpg", "webp")))


@pytest.mark.parametrize("suffix", ["png", "pgm"])
def test_sixteen_bits_are_scaled_not_clipped(put, suffix):
    folder = put(f"a/1.{suffix}", f"b/1.{suffix}", picture=FACE.astype(np.uint16) * 257)
    np.testing.assert_array_equal(read_faces(folder).images, [FACE] * 2)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
def test_pictures_are_turned_as_their_exif_says(put, suffix):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    folder = put(f"a/1.{suffix}", f"b/1.{suffix}", picture=np.rot90(FACE), exif=exif)
    np.testing.assert_allclose(read_faces(folder).images, [FACE] * 2, atol=4)


@pytest.mark.parametrize(
    ("names", "people"),
    [
        ("subject01.gif subject01.happy subject02.sad", "subject01 subject01 subject02"),
        ("s2_1.gif s2_2.gif s10_1.gif", "s2 s2 s10"),
        ("Ann_Lee_0001.gif Ann_Lee_0002.gif Bo_Wu_0001.gif", "Ann_Lee Ann_Lee Bo_Wu"),
        ("ann1.gif ann2.gif bo1.gif", "ann ann bo"),
        ("ann.happy ann.sad bo.happy", "ann ann bo"),
        ("ann_happy_1.gif ann_sad_1.gif bo_happy_1.gif bo_sad_1.gif", "ann ann bo bo"),
        ("User.1.1.gif User.1.2.gif User.2.1.gif", "User.1 User.1 User.2"),
        ("all/ann/1.gif all/bo/1.gif montage.gif", "ann bo"),
    ],
)
def test_who_is_in_each_picture(put, names, people):
    assert list(read_faces(put(*names.split(), format="GIF")).people) == people.split()


@pytest.mark.parametrize(
    "names",
    [
        "IMG_1.png IMG_2.png",
        "1.png 2.png",
        "train/a/1.png test/b/1.png",
        "train/1.png test/1.png",
    ],
)
def test_unclear_people_need_a_rule(put, names):
    folder = put(*names.split())
    with pytest.raises(ValueError, match="people=lambda"):
        read_faces(folder)
    assert len(set(read_faces(folder, people=str).people)) == 2


def test_stray_files_are_skipped(put, capsys):
    folder = put("a/1.png", "b/1.png", "__MACOSX/a/1.png")
    for name in (".DS_Store", "a/Thumbs.db", "a/._1.png", "README", "b/notes.txt"):
        (folder / name).write_text("P1 is the first person")
    assert len(read_faces(folder).images) == 2
    assert "notes.txt, README" in capsys.readouterr().out


def test_sizes_are_made_equal_and_the_student_is_told(put, capsys):
    put("a/1.png", picture=FACE.repeat(2, 0).repeat(2, 1))
    folder = put("a/2.png", "b/1.png")
    np.testing.assert_allclose(read_faces(folder).images, [FACE] * 3, atol=3)
    assert "1 of 3 resized to 12 × 8" in capsys.readouterr().out
    assert read_faces(folder, shape=(6, 4)).images.shape == (3, 6, 4)


@pytest.mark.parametrize(
    ("name", "kind", "damage"),
    [
        ("s1.x.png", "PNG", lambda data: data[:50]),
        ("s1.x.jpg", "JPEG", lambda data: data[:-30]),
        ("s1.x.pgm", "PPM", lambda data: data[:-5]),
        ("s1.x.pgm", "PPM", lambda data: data.replace(b"\n", b"\r\n")),
        ("s1.sad", "GIF", lambda data: b""),
        ("s1.sad", "GIF", lambda data: b"lost" + data[4:]),
    ],
)
def test_a_damaged_picture_is_named(put, name, kind, damage):
    put("s1.happy", "s2.happy", format="GIF")
    path = put(name, format=kind) / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ValueError, match=f"{name}: .*(damaged|empty)"):
        read_faces(path.parent)


def test_limits(put, monkeypatch):
    folder = put("a/1.png", "b/1.png")
    with pytest.raises(ValueError, match=r"too large.*shape="):
        read_faces(folder, shape=(20_000, 20_000))
    for side in (9_000, 10_000, 50_000):  # past our limit, Pillow's warning and Pillow's error
        (folder / "a/2.pgm").write_text(f"P5 {side} {side} 255 ")
        with pytest.raises(ValueError, match=r"2\.pgm: too large"):
            read_faces(folder)
    monkeypatch.setattr(folders, "MAX_FILES", 3)
    with pytest.raises(ValueError, match="limit is 3 files"):
        read_faces(folder)


def test_a_folder_without_pictures(tmp_path):
    with pytest.raises(ValueError, match="no pictures"):
        read_faces(tmp_path)
