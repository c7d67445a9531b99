"""`start.py`, the wheel and an install from git, each in a clean environment."""

import os
import runpy
import signal
import subprocess
import sys
import time

import psutil
import pytest
import requests

from tools import lab

needs_pip = pytest.mark.skipif(
    not os.environ.get("WORKBOOK_THOROUGH"),
    reason="WORKBOOK_THOROUGH is not set (these install the last commit, and need a network)",
)
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
LESSON = "03_logistic_regression.ipynb"


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    call("git", "clone", lab.ROOT, tmp_path / "机器 学习")
    return tmp_path / "机器 学习"


def test_an_old_python_gets_one_sentence(monkeypatch):
    main = runpy.run_path(str(lab.ROOT / "start.py"))["main"]
    monkeypatch.setattr(sys, "version_info", (3, 9, 1))
    with pytest.raises(SystemExit, match=r"^The workbook needs Python 3\.11 .* this is 3\.9\.$"):
        main([])


def test_a_missing_venv_gets_one_sentence(tmp_path, monkeypatch):
    script = tmp_path / "start.py"
    script.write_bytes((lab.ROOT / "start.py").read_bytes())
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match="lacks its venv module"):
        runpy.run_path(str(script))["make_venv"]()


@needs_pip
def test_start_recovers_opens_the_first_notebook_and_changes_nothing(clone, tmp_path):
    start = [sys.executable, "start.py"]
    first = subprocess.Popen([*start, "--version"], cwd=clone, env=CLEAN, start_new_session=True)
    while first.poll() is None and not list(clone.glob(".venv/lib/*/site-packages/numpy")):
        time.sleep(0.02)
    os.killpg(first.pid, signal.SIGKILL)
    assert first.wait() == -signal.SIGKILL

    assert "Installing" in call(*start, "--version", cwd=clone)
    assert "Installing" not in call(*start, "--version", cwd=clone)
    assert "scikit-learn" not in call(clone / ".venv/bin/python", "-m", "pip", "list")

    port, runtime = lab.free_port(), {"JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime")}
    options = ["--no-browser", f"--port={port}"]
    server = subprocess.Popen([*start, *options], cwd=clone, env=CLEAN | runtime)
    try:
        lab.wait_for_port(port, server)
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        assert requests.get(f"http://127.0.0.1:{port}/api/contents").status_code == 403
        home = requests.get(f"http://127.0.0.1:{port}/", allow_redirects=False)
        assert "00_start_here.ipynb" in home.headers["Location"]
    finally:
        server.terminate()
        server.wait()

    assert " passed" in call(*start, "test", "notebooks/01_gradient_descent.ipynb", cwd=clone)
    assert call("git", "status", "--porcelain", cwd=clone) == ""
    with (clone / "requirements.txt").open("a") as pins:
        pins.write("# changed\n")
    assert "Installing" in call(*start, "--version", cwd=clone)


@needs_pip
@pytest.mark.parametrize("how", ["wheel", "git"])
def test_an_install_runs_a_lesson_away_from_the_checkout(clone, tmp_path, how):
    programs, course = tmp_path / "env" / "bin", tmp_path / "my course"
    call(sys.executable, "-m", "venv", programs.parent)
    source = f"git+{clone.as_uri()}"
    if how == "wheel":
        call(programs / "pip", "wheel", "--no-deps", "-w", tmp_path, clone)
        source = next(tmp_path.glob("*.whl"))
    call(programs / "pip", "install", "--no-compile", source)
    clone.rename(tmp_path / "gone")

    for command in ("copy", "open", "handout"):
        assert "DIR" in call(programs / "workbook", command, "--help")
    assert f"wrote  {LESSON}" in call(programs / "workbook", "copy", course)
    # A student's edit in lesson 01 reaches lesson 03.
    first = course / "01_gradient_descent.ipynb"
    text = first.read_text(encoding="utf-8")
    first.write_text(
        text.replace(
            "from helpers import checks", "print(6 * 7, 'mine'); from helpers import checks", 1
        )
    )
    with lab.server(course, str(programs / "python")) as url, lab.browser() as page:
        lab.open_notebook(page, url, LESSON)
        lab.run_all(page)
        panel = page.locator(".wb-panel").first
        lab.press(panel, 0, lab.free_key(panel, 0))
        assert page.locator('[data-mime-type$="jupyter.stderr"]').count() == 0
        assert page.locator(".jp-OutputArea-output", has_text="42 mine").count() > 0
