"""Run hub/jupyterhub_config.py on loopback, with throwaway Unix accounts. It needs root."""

import json
import os
import secrets
import shutil
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import requests
import websocket

from tools.lab import ROOT, free_port, wait_for_port

PATIENCE = 1800  # seconds


@dataclass
class Account:
    name: str
    password: str
    home: Path


@contextmanager
def accounts(count: int) -> Iterator[list[Account]]:
    """New accounts with random passwords, removed afterwards. Their homes start readable by all."""
    with tempfile.TemporaryDirectory() as homes, ExitStack() as cleanup:
        Path(homes).chmod(0o755)
        made, prefix = [], f"wb{secrets.token_hex(3)}"
        for i in range(count):
            new = Account(f"{prefix}{i:02}", secrets.token_hex(16), Path(homes, str(i)))
            subprocess.run(["useradd", "-m", "-d", new.home, new.name], check=True)
            cleanup.callback(_remove, new.name)
            subprocess.run(["chpasswd"], input=f"{new.name}:{new.password}", text=True, check=True)
            new.home.chmod(0o755)
            made.append(new)
        yield made


def _remove(name: str) -> None:
    subprocess.run(["pkill", "-KILL", "-u", name])
    subprocess.run(["userdel", "-f", name], check=True, capture_output=True)


@contextmanager
def hub(environment: Path, students: list[Account]) -> Iterator[str]:
    """Start the hub that is installed in `environment` for these students, and yield its URL."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        shutil.copy(ROOT / "hub" / "jupyterhub_config.py", folder)
        Path(folder, "students.txt").write_text("\n".join(each.name for each in students))
        port = free_port() % 10_000 + 20_000  # it takes two more, so keep clear of ephemeral ports
        path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
        settings = os.environ | {"WORKBOOK_PORT": str(port), "PATH": path, "PYTHONPATH": ""}
        process = subprocess.Popen(["jupyterhub"], cwd=folder, env=settings, stdout=log, stderr=log)
        try:
            wait_for_port(port + 1, process)
            wait_for_port(port, process)
            time.sleep(2)  # the proxy listens a moment before it has its route to the hub
            yield f"http://127.0.0.1:{port}"
        except Exception:
            print(Path(log.name).read_text()[-5000:])
            raise
        finally:
            process.terminate()
            process.wait(120)


class Student:
    """Does over HTTP and a WebSocket what a student's browser does."""

    def __init__(self, url: str, account: Account) -> None:
        self.url, self.account = url, account
        self.home = f"{url}/user/{account.name}"
        self.web = requests.Session()
        self.web.trust_env = False
        self.widgets: dict[str, dict[str, Any]] = {}

    def _xsrf(self, url: str) -> str:
        path = url.removeprefix(self.url)
        cookies = [c for c in self.web.cookies if c.name == "_xsrf" and path.startswith(c.path)]
        return cookies[0].value or "" if cookies else ""

    def request(self, method: str, url: str, **options: Any) -> requests.Response:
        headers = {"X-XSRFToken": self._xsrf(url)}
        return self.web.request(method, url, headers=headers, timeout=PATIENCE, **options)

    def log_in(self, password: str | None = None) -> bool:
        login = f"{self.url}/hub/login"
        self.request("GET", login)
        form = {"username": self.account.name, "password": password or self.account.password}
        return self.request("POST", login, data=form, allow_redirects=False).is_redirect

    def start_server(self) -> None:
        self.request("GET", f"{self.url}/hub/spawn")
        deadline = time.monotonic() + 400
        while not self.request("GET", f"{self.home}/lab").url.startswith(self.home):
            if time.monotonic() > deadline:
                raise TimeoutError(f"The server of {self.account.name} did not start.")
            time.sleep(1)

    def stop_server(self) -> None:
        address = f"{self.url}/hub/api/users/{self.account.name}"
        self.request("GET", f"{self.url}/hub/home")
        self.request("DELETE", f"{address}/server").raise_for_status()

    def notebook(self, name: str) -> dict[str, Any]:
        return self.request("GET", f"{self.home}/api/contents/{name}").json()["content"]

    def open(self, name: str) -> None:
        session = {"path": name, "name": name, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.request("POST", f"{self.home}/api/sessions", json=session).json()["kernel"]
        channels = f"{self.home}/api/kernels/{kernel['id']}/channels"
        cookie = self.web.prepare_request(requests.Request("GET", channels)).headers["Cookie"]
        address = f"ws{channels.removeprefix('http')}?_xsrf={self._xsrf(channels)}"
        self.socket = websocket.create_connection(
            address, PATIENCE, cookie=cookie, skip_utf8_validation=True
        )

    def send(self, kind: str, content: dict[str, Any]) -> list[dict[str, Any]]:
        """Send a message to the kernel, and return all that it answers until it is idle."""
        identity = uuid.uuid4().hex
        header = {
            "msg_id": identity,
            "msg_type": kind,
            "session": self.account.name,
            "version": "5.3",
        }
        envelope = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        self.socket.send(json.dumps(envelope | {"content": content}))
        answers: list[dict[str, Any]] = []
        while not answers or answers[-1]["content"].get("execution_state") != "idle":
            message = _decode(self.socket.recv())
            if message["parent_header"].get("msg_id") == identity:
                answers.append(message)
        return answers

    def run(self, code: str) -> str:
        """Run a cell, note the widgets that it makes, and return what it printed."""
        printed = ""
        for answer in self.send("execute_request", {"code": code, "silent": False}):
            kind, content = answer["header"]["msg_type"], answer["content"]
            if kind == "error":
                raise RuntimeError(f"{content['ename']}: {content['evalue']}")
            if kind == "comm_open":
                self.widgets[content["comm_id"]] = content["data"]["state"]
            printed += content.get("text", "")
        return printed

    def move(self, slider: str, index: int) -> None:
        """Move a slider, and wait for the new picture."""
        change = {"method": "update", "state": {"index": index}, "buffer_paths": []}
        answers = self.send("comm_msg", {"comm_id": slider, "data": change})
        if not any(answer["content"].get("data", {}).get("buffer_paths") for answer in answers):
            raise RuntimeError("The slider moved, but no picture came.")


def _decode(frame: str | bytes) -> dict[str, Any]:
    """A binary frame holds the count and the offsets of its parts, the JSON, then buffers."""
    if isinstance(frame, bytes):
        start, end = (int.from_bytes(frame[at : at + 4]) for at in (4, 8))
        frame = frame[start:end]
    return json.loads(frame)
