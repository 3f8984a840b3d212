"""Reads every XPT file under a folder, and prints the seconds that took, start-up aside."""

import sys
import time
from pathlib import Path

import pandas  # noqa: F401
import pyreadstat

start = time.perf_counter()
for file in Path(sys.argv[1]).glob("*/*.[xX][pP][tT]"):
    pyreadstat.read_xport(file, encoding="latin1")
print(time.perf_counter() - start)
