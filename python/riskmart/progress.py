"""Progress and notes, which go to stderr so that stdout holds only results."""

import sys
import time


def say(message: str | None) -> None:
    if message:
        print(message, file=sys.stderr, flush=True)


class Countdown:
    """Says how far long work has come, and how long the rest may take. Short work says nothing."""

    QUIET_SECONDS = 15

    def __init__(self, things: str, total: int) -> None:
        self.things, self.total, self.done = things, total, 0
        self.started = self.last_said = time.monotonic()

    def advance(self) -> None:
        self.done, now = self.done + 1, time.monotonic()
        if now - self.last_said >= self.QUIET_SECONDS and self.done < self.total:
            self.last_said = now
            left = (now - self.started) * (self.total / self.done - 1)
            say(f"  {self.done} of {self.total} {self.things} done, about {duration(left)} left.")


def duration(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"
