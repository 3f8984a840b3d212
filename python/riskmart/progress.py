"""Progress and notes, which go to stderr so that stdout holds only results."""

import sys


def say(message: str | None) -> None:
    if message:
        print(message, file=sys.stderr, flush=True)
