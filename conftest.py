import os
from pathlib import Path

# The kernels that nbval and the tests start must import this checkout's helpers.
os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parent)
collect_ignore_glob = ["notebooks/*/*"]  # checkpoints, and any handout made there
