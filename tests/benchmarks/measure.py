"""Timing a command as a whole process, and a line of the table of results."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

PROJECT = Path(__file__).parents[2]
PEERS = Path(__file__).with_name("peers")
BIN = Path(sys.executable).parent
SECONDS_BETWEEN_LOOKS = 0.5


class Measured(NamedTuple):
    seconds: float
    peak_gb: float | None = None
    output: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:.{1 if self.seconds >= 2 else 2}f} s" + (
            f", {self.peak_gb:.1f} GB" if self.peak_gb else ""
        )


def measure(*command: object, **settings: object) -> Measured:
    """Memory is the most that the command and its children held together."""
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    sizes_kb, has_ended = [], threading.Event()
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        streams = {"stdout": subprocess.PIPE, "stderr": errors, "text": True}
        child = subprocess.Popen(list(map(str, command)), cwd=PROJECT, env=environment, **streams)

        def watch() -> None:
            while not has_ended.wait(SECONDS_BETWEEN_LOOKS):
                sizes_kb.append(_family_kb(child.pid))

        threading.Thread(target=watch, daemon=True).start()
        output, status = child.stdout.read(), child.wait()
        seconds = time.perf_counter() - start
        has_ended.set()
        if status:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{output[-3000:]}{errors.read()[-3000:]}")
    return Measured(seconds, max(sizes_kb, default=0) * 1024 / 1e9, output)


def _family_kb(pid: int) -> int:
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True).stdout
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]

    def with_children(member: int) -> int:
        own = sum(size for process, _, size in processes if process == member)
        return own + sum(with_children(process) for process, parent, _ in processes if parent == member)

    return with_children(pid)


def timed(work: Callable[[], Any]) -> tuple[Measured, Any]:
    """CPU seconds of this process, and the result."""
    start = time.process_time()
    result = work()
    return Measured(time.process_time() - start), result


def median(runs: list[Measured]) -> Measured:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def as_fast(
    work: str,
    ours: Measured,
    peer_name: str,
    peer: Measured,
    target: float | None,
    note: str = "",
    is_good: bool = True,
) -> dict:
    """`is_good` says whether the target's other demands, of accuracy or memory, hold."""
    ratio = peer.seconds / ours.seconds
    verdict = _verdict(target, target and ratio >= target and is_good)
    return _line(work, ours, f"{peer_name}: {peer}", f"{ratio:.1f} times as fast", verdict, note)


def as_long(work: str, ours: Measured, peer_name: str, peer: Measured, target: float | None, note: str = "") -> dict:
    ratio = ours.seconds / peer.seconds
    verdict = _verdict(target, target and ratio <= target)
    return _line(work, ours, f"{peer_name}: {peer}", f"{ratio:.2f} times as long", verdict, note)


def _verdict(target: float | None, is_met: object) -> str:
    return "" if target is None else f"{target:g}: {'met' if is_met else 'missed'}"


def _line(*cells: object) -> dict:
    return dict(zip(("Work", "riskmart", "Peer", "Ratio", "Target", "Result"), map(str, cells), strict=True))
