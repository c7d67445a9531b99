"""Run every benchmark that needs no root: python -m benchmarks. Keep the machine otherwise idle."""

import subprocess
import sys

for name in ("linear", "logistic", "perceptron", "softmax", "svm", "scene", "readers", "sliders"):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
