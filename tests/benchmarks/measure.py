"""Timing a command as a whole process."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent


class Measured(NamedTuple):
    seconds: float
    # Of the largest single process.
    peak_gb: float
    output: str


def measure(*command: object, **settings: object) -> Measured:
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), cwd=PROJECT, env=environment, stdout=subprocess.PIPE, text=True)
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed:\n{output[-3000:]}")
    return Measured(time.perf_counter() - start, usage.ru_maxrss / 1024**2, output)
