"""Calling one of our functions in a process of its own.

multiprocessing would import the parent's main module again, which for dbt takes seconds.
"""

import importlib
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

from riskmart.errors import EXPECTED, RiskmartError


def call_in_child(function: Callable[..., Any], *arguments: Any) -> Any:
    """Arguments and the result travel as JSON."""
    command = [sys.executable, "-P", "-m", __name__, function.__module__, function.__name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdin and child.stdout
        print(json.dumps(arguments), file=child.stdin, flush=True)
        answer = child.stdout.read()
    if not answer:
        raise RiskmartError(f"{function.__name__} ended with code {child.returncode}. Is memory short?")
    result, problem = json.loads(answer)
    if problem:
        raise RiskmartError(problem)
    return result


def exit_with_parent() -> None:
    """For a child whose stdin is a pipe from its parent. One that outlived it would write with nobody watching."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _serve(module: str, name: str) -> None:
    arguments = json.loads(sys.stdin.readline())
    exit_with_parent()
    try:
        answer = [getattr(importlib.import_module(module), name)(*arguments), None]
    except EXPECTED as error:
        answer = [None, str(error)]
    print(json.dumps(answer), flush=True)
    # Skips the slow teardown of large libraries. All files are closed by now.
    os._exit(0)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
