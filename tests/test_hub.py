"""The shipped JupyterHub configuration, run for real on loopback."""

import os
from pathlib import Path

import pytest

from tests.notebook_tools import BEGIN
from tools.hub import Student, accounts, hub

ENVIRONMENT = os.environ.get("WORKBOOK_HUB")
LESSON = "01_gradient_descent.ipynb"
pytestmark = pytest.mark.skipif(
    not ENVIRONMENT, reason="WORKBOOK_HUB does not name a hub's environment (it needs root too)"
)


@pytest.fixture(scope="module")
def people():
    """Two students who have logged in, and an account that is not on the list."""
    with accounts(3) as made, hub(Path(ENVIRONMENT), made[:2]) as url:
        everyone = [Student(url, account) for account in made]
        for student in everyone[:2]:
            assert student.log_in()
            student.start_server()
        yield everyone


def test_only_listed_accounts_with_their_password_get_in(people):
    first, _, unlisted = people
    assert not unlisted.log_in()
    assert not Student(first.url, first.account).log_in("not the password")


def test_a_student_gets_the_handout_and_one_blas_thread(people):
    text = str(people[0].notebook(LESSON))
    assert "raise NotImplementedError" in text and BEGIN not in text
    people[0].open(LESSON)
    assert people[0].run("import os; print(os.environ['OPENBLAS_NUM_THREADS'])") == "1\n"


def test_a_student_cannot_read_anothers_files(people):
    first, second, _ = people
    first.open(LESSON)
    first.run(f"open({str(first.account.home / 'ml-workbook' / LESSON)!r}).close()")
    with pytest.raises(RuntimeError, match="PermissionError"):
        first.run(f"open({str(second.account.home / 'ml-workbook' / LESSON)!r})")
    assert first.request("GET", f"{second.home}/api/contents/{LESSON}").status_code == 403


def test_a_kernel_is_reached_only_through_a_private_folder(people):
    people[0].open(LESSON)
    code = "import ipykernel; info = ipykernel.get_connection_info(unpack=True)"
    transport, place = people[0].run(f"{code}; print(info['transport'], info['ip'])").split()
    assert transport == "ipc" and Path(place).is_absolute()
    assert Path(place).parent.stat().st_mode & 0o077 == 0


def test_work_is_kept_at_the_next_login(people):
    student = people[1]
    notebook = student.notebook(LESSON)
    notebook["cells"][0]["source"] = "My own notes"
    model = {"type": "notebook", "content": notebook}
    student.request("PUT", f"{student.home}/api/contents/{LESSON}", json=model).raise_for_status()
    student.stop_server()
    student.start_server()
    assert student.notebook(LESSON)["cells"][0]["source"] == "My own notes"
