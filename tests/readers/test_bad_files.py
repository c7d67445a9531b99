"""What every reader refuses, and what it leaves unimported."""

import pickle
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from helpers.data import files
from helpers.data.faces import read_faces
from helpers.data.scenes import read_scene
from helpers.data.tables import read_table

every_reader = pytest.mark.parametrize("read", [read_table, read_faces, read_scene])


@every_reader
@pytest.mark.parametrize("name", ["a.mat", "a.csv"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n\n<!DOCTYPE html>\n<html>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS pointer"),
        (b"# Created by Octave 3.8.2\n# name: v\n 1 2\n", "Octave"),
        (pickle.dumps([1, 2]), "pickle"),
    ],
    ids=["empty", "page", "pointer", "octave", "pickle"],
)
def test_files_that_are_not_the_data(tmp_path, read, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        read(tmp_path / name)


@every_reader
def test_a_missing_file_under_the_home_folder(tmp_path, monkeypatch, read):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    with pytest.raises(FileNotFoundError) as raised:
        read("~/absent.mat")
    assert isinstance(raised.value, ValueError)
    assert str(raised.value).startswith(str(tmp_path / "absent.mat"))


@every_reader
def test_objects_are_never_unpickled(tmp_path, read):
    np.savez(tmp_path / "a.npz", X=np.array([{}, {}]))
    with pytest.raises(ValueError, match="pickled"):
        read(tmp_path / "a.npz")


@every_reader
def test_a_file_past_the_limit(tmp_path, monkeypatch, read):
    monkeypatch.setattr(files, "MAX_BYTES", 3)
    (tmp_path / "a.mat").write_text("1,2\n")
    with pytest.raises(ValueError, match="too large: 4 bytes"):
        read(tmp_path / "a.mat")


def vast_npz(path):
    with zipfile.ZipFile(path, "w") as archive, archive.open("X.npy", "w") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
        np.lib.format.write_array_header_1_0(file, header)


def vast_version_5(path):
    packed = zlib.compress(struct.pack("<II", 14, 4_000_000_000))
    header = b"MATLAB 5.0 MAT-file".ljust(124) + b"\x00\x01IM"
    path.write_bytes(header + struct.pack("<II", 15, len(packed)) + packed)


def vast_sparse(path):
    savemat(path, {"s": {"X": sparse.csc_array(([1.0], ([0], [0])), shape=(10**8, 100))}})


def vast_version_73(path):
    h5py = pytest.importorskip("h5py", reason="h5py has no build for this Python")
    with h5py.File(path, "w", userblock_size=512) as file:
        file.create_dataset("X", (10**6, 10**6), "f8", chunks=(10, 10))
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")


@pytest.mark.parametrize("write", [vast_npz, vast_version_5, vast_sparse, vast_version_73])
def test_a_small_file_that_unpacks_past_the_limit(tmp_path, write):
    write(tmp_path / "a.mat")
    with pytest.raises(ValueError, match=r"a\.mat: too large"):
        read_scene(tmp_path / "a.mat")


def test_a_format_costs_only_its_own_imports(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,2\n")
    code = (
        "import sys; from helpers.data.tables import read_table; read_table(sys.argv[1]);"
        "print({'h5py', 'scipy', 'pymatreader', 'python_calamine', 'PIL'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, tmp_path / "a.csv"]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2]).strip() == b"set()"
