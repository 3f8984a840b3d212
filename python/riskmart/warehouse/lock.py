"""One writer at a time in RISKMART_HOME."""

from filelock import AcquireReturnProxy, BaseFileLock, FileLock, Timeout

from riskmart.progress import say
from riskmart.settings import Home


def write_lock(home: Home) -> AcquireReturnProxy:
    """Wait for the lock. The system releases it when its holder dies, so it is never stale."""
    return _wait_for(_lock(home), f"another command that is writing to {home.root}")


def refresh_lock(home: Home) -> AcquireReturnProxy:
    """Held for a whole refresh, whose steps each take the write lock."""
    return _wait_for(_lock(home, "refresh.lock"), f"another refresh of {home.root}")


def is_locked(home: Home) -> bool:
    try:
        with _lock(home).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _wait_for(lock: BaseFileLock, holder: str) -> AcquireReturnProxy:
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for {holder}.")
        return lock.acquire()


def _lock(home: Home, name: str = "lock") -> BaseFileLock:
    home.private.mkdir(parents=True, exist_ok=True)
    return FileLock(home.private / name, thread_local=False)
