"""JupyterHub for one class. docs/serving.md says how to set it up."""

import os
import sys
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821

HERE = Path(__file__).resolve().parent
PROGRAMS = Path(sys.executable).parent

# Who may enter: the Unix accounts named in students.txt, each with its own password.
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_users = set((HERE / "students.txt").read_text("utf-8-sig").split())
c.Authenticator.allow_existing_users = False  # so a name taken off the list can no longer log in

# Passwords never cross a network in the clear: the hub listens beyond this machine only with TLS.
port = int(os.environ.get("WORKBOOK_PORT", 8000))
if (HERE / "fullchain.pem").exists():
    c.JupyterHub.ssl_cert, c.JupyterHub.ssl_key = (
        str(HERE / "fullchain.pem"),
        str(HERE / "privkey.pem"),
    )
    c.JupyterHub.bind_url = f"https://:{port}"
else:
    c.JupyterHub.bind_url = f"http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{port + 1}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{port + 2}"

# This runs as the student, not as root. The handout adds missing notebooks and overwrites none.
# The kernels' sockets get a private folder with a short name: a socket's path has 107 bytes.
ENTER = (
    "umask 077 && chmod 700 ~ && workbook handout ~/ml-workbook && "
    'JUPYTER_RUNTIME_DIR=$(mktemp -d) exec jupyterhub-singleuser "$@"'
)
c.Spawner.cmd = ["sh", "-c", ENTER, "sh"]
c.Spawner.notebook_dir = "~/ml-workbook"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.args = [
    # Unix sockets, not ports. Any account could listen on a port, and when a whole class starts
    # at once, two servers can pick the same one.
    "--KernelManager.transport=ipc",
    "--MappingKernelManager.kernel_info_timeout=300",
    # Free the memory of a notebook that has been closed and idle for an hour. Its file stays.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--LabApp.extension_manager=readonly",
]
c.Spawner.http_timeout = 300  # a whole class logs in within the same minute
c.Spawner.environment = {
    "PATH": f"{PROGRAMS}{os.pathsep}{os.defpath}",
    # One thread each: BLAS would otherwise take every core for one student's matrix product.
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}
