"""One writer at a time in RISKMART_HOME."""

from filelock import AcquireReturnProxy, BaseFileLock, FileLock, Timeout

from riskmart.progress import say
from riskmart.settings import Home


def write_lock(home: Home) -> AcquireReturnProxy:
    """Wait for the lock. The system releases it when its holder dies, so it is never stale."""
    lock = _lock(home)
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another command that is writing to {home.root}.")
        return lock.acquire()


def is_locked(home: Home) -> bool:
    try:
        with _lock(home).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(home: Home) -> BaseFileLock:
    home.private.mkdir(parents=True, exist_ok=True)
    return FileLock(home.private / "lock", thread_local=False)
