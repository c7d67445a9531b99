"""The `workbook` command."""

import argparse
import os
import sys
from pathlib import Path

from helpers.paths import NOTEBOOKS

DEFAULT_FOLDER = "~/ml-workbook"


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "workbook", description="A first machine-learning course in live notebooks."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, text: str) -> argparse.ArgumentParser:
        more = f"{text} A file that already exists is never overwritten."
        return commands.add_parser(name, help=text, description=more, allow_abbrev=False)

    copy = command("copy", "Write the solved edition, for self-study.")
    handout = command("handout", "Write the student's edition, with the solutions removed.")
    for each in (copy, handout):
        each.add_argument("folder", metavar="DIR", type=_folder, help="where to write it")
        each.add_argument(
            "--from",
            dest="source",
            metavar="SOLVED",
            type=_folder,
            default=NOTEBOOKS,
            help="a folder of your own solved notebooks, to use in place of the course's",
        )
    start = command(
        "open", "Start JupyterLab in DIR. If no lesson is there, copy the course first."
    )
    start.add_argument(
        "folder",
        metavar="DIR",
        type=_folder,
        nargs="?",
        default=DEFAULT_FOLDER,
        help=f"default: {DEFAULT_FOLDER}",
    )
    start.epilog = "Other options, such as --no-browser or --port=8899, go to JupyterLab."
    return parser


def _write(folder: Path, *, solved: bool, source: Path = NOTEBOOKS) -> None:
    from helpers.editions import holds_solutions, write_course

    written = write_course(folder, solved=solved, source=source)
    for name, new in written.items():
        print(f"wrote  {name}" if new else f"kept   {name} (already there)")
    edition, count = "solved" if solved else "student's", sum(written.values())
    print(f"The {edition} edition in {folder}: wrote {count} files, kept {len(written) - count}.")
    if not solved and any(holds_solutions(folder / name) for name in written):
        print("Do not hand this folder out: the files that were kept hold solutions.")


def _open(folder: Path, options: list[str]) -> None:
    # A folder with lessons may be a handout, so solved notebooks are never added to one.
    names = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
    present = [name for name in names if (folder / name).exists()]
    if present:
        print(f"Kept the {len(present)} notebooks in {folder}, and wrote nothing.")
    else:
        _write(folder, solved=True)
    sys.stdout.flush()

    from jupyterlab.labapp import LabApp

    # Kernels start in the notebooks' folder, and must still find a checkout that is not installed.
    if paths := os.environ.get("PYTHONPATH"):
        os.environ["PYTHONPATH"] = os.pathsep.join(str(_folder(p)) for p in paths.split(os.pathsep))
    os.chdir(folder)
    first = (present or names)[0]
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{first}",
            "--ServerApp.ip=127.0.0.1",
            "--MappingKernelManager.transport_encryption=auto",
            "--ServerApp.jpserver_extensions=helpers.saving=True",
            *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
            *options,
        ]
    )


def main(arguments: list[str] | None = None) -> None:
    parser = _parser()
    chosen, others = parser.parse_known_args(arguments)
    if others and chosen.command != "open":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if chosen.folder.is_file():
            raise ValueError(f"{chosen.folder} is a file. Name a folder.")
        if chosen.command == "open":
            _open(chosen.folder, others)
        else:
            _write(chosen.folder, solved=chosen.command == "copy", source=chosen.source)
    except (OSError, ValueError) as error:
        sys.exit(f"workbook: {error}")
