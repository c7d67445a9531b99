"""Set the workbook up in .venv, then open it or test it.

python start.py          open JupyterLab on the first notebook (options go to JupyterLab)
python start.py test     run the tests (options go to pytest)
"""

# Only the standard library, and only syntax that an old Python can read far enough to be told so.
import hashlib
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)
FAILED = "The install failed: see pip's message above, and then run this again."


def fingerprint(*files: Path) -> str:
    """Changes when one of the files does, or when the folder moves."""
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(f.read_bytes() for f in files)).hexdigest()


def python_works() -> bool:
    return PYTHON.exists() and subprocess.call([str(PYTHON), "-I", "-c", ""]) == 0


def make_venv() -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        sys.exit(
            "This Python lacks its venv module: install it (on Debian or Ubuntu, "
            "`sudo apt install python3-venv`) and run this again."
        )
    if VENV.resolve() == Path(sys.prefix).resolve():
        sys.exit("The .venv that runs this script must be rebuilt: `deactivate` it and try again.")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not create {}: see its message above.".format(VENV))


def make_path_relative() -> None:
    """Python 3.11 reads a .pth file in the system's encoding, which garbles a Chinese folder."""
    for file in VENV.glob("[Ll]ib/**/site-packages/_*ml_workbook.pth"):
        file.write_text(os.path.relpath(ROOT, file.parent) + "\n")


def install(testing: bool) -> None:
    project = [ROOT / "requirements.txt", ROOT / "pyproject.toml"]
    project += sorted((ROOT / "helpers" / "jupyter").rglob("*.json"))
    jobs = [("workbook", fingerprint(*project), ["-r", "requirements.txt", "-e", "."])]
    if testing:
        pins = ROOT / "requirements-test.txt"
        jobs.append(("test-tools", fingerprint(pins, *project), ["-r", pins.name]))
    # `finished` is absent while pip runs. If it still is, pip may have stopped halfway through a
    # package, which it cannot always repair, so the environment is made afresh.
    finished = VENV / "finished"
    if not (finished.exists() and python_works()):
        make_venv()
    for name, wanted, arguments in jobs:
        stamp = VENV / (name + ".stamp")
        if stamp.exists() and stamp.read_text() == wanted:
            continue
        print("Installing the {} into .venv. This takes a few minutes.".format(name), flush=True)
        pip = [str(PYTHON), "-I", "-m", "pip", "install", "-q", *arguments]
        # A dry run first, so that being offline cannot cost a student an install that works.
        if finished.exists() and subprocess.call([*pip, "--dry-run"], cwd=ROOT):
            sys.exit(FAILED)
        finished.unlink(missing_ok=True)
        status = subprocess.call(pip, cwd=ROOT)
        make_path_relative()
        if status:
            sys.exit(FAILED)
        stamp.write_text(wanted)
        finished.touch()


def run(*arguments: str) -> int:
    """Run a module in .venv, with .venv first on the PATH as if it had been activated."""
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    command = [str(PYTHON), "-m", *arguments]
    os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to answer
    return subprocess.call(command)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        found = "{}.{}".format(*sys.version_info)
        sys.exit("The workbook needs Python {}.{} or later, but this is {}.".format(*OLDEST, found))
    testing = arguments[:1] == ["test"]
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments and not testing and not arguments[0].startswith("-"):
        sys.exit("There is no command {!r}.\n\n{}".format(arguments[0], __doc__))
    try:
        install(testing)
    except KeyboardInterrupt:
        sys.exit("The install was interrupted. Run this again to finish it.")
    if testing:
        return run("pytest", *arguments[1:])
    return run("helpers", "open", "notebooks", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
