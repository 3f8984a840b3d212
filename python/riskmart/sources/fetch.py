"""Fetching one XPT file whole, or not at all."""

import time
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import requests

from riskmart.errors import DownloadError, InputError
from riskmart.files import replacing
from riskmart.progress import say
from riskmart.sources.xpt import check_xpt

CHUNK_BYTES = 1 << 16
FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30


class ServerError(DownloadError):
    """The server is out of reach, silent or busy, which says nothing about the file."""


class AbsentError(DownloadError):
    """The server refuses the address, so there is no use in asking again."""


@dataclass(frozen=True)
class Fetcher:
    session: requests.Session
    retries: int
    timeout: float

    def fetch(self, url: str, path: Path) -> None:
        for attempt in range(self.retries):
            try:
                return self._try(url, path)
            except AbsentError:
                raise
            except DownloadError as error:
                say(f"{path.name}: {error} Trying again.")
                time.sleep(min(FIRST_WAIT_SECONDS * 2**attempt, LONGEST_WAIT_SECONDS))
        return self._try(url, path)

    def _try(self, url: str, path: Path) -> None:
        with replacing(path) as draft:
            self._save(url, draft)
            try:
                check_xpt(draft)
            except InputError as error:
                cause = str(error).removeprefix(str(draft)).removesuffix(" Download it again.")
                raise (AbsentError if "HTML page" in cause else DownloadError)(f"The answer{cause}") from error

    def _save(self, url: str, draft: Path) -> None:
        try:
            with self.session.get(url, stream=True, timeout=self.timeout) as response:
                status = response.status_code
                if status != HTTPStatus.OK:
                    may_pass = status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
                    raise (ServerError if may_pass else AbsentError)(f"The server answered with status {status}.")
                with draft.open("wb") as file:
                    file.writelines(response.iter_content(CHUNK_BYTES))
        except requests.exceptions.ChunkedEncodingError as error:
            raise DownloadError("The answer is cut short.") from error
        except requests.RequestException as error:
            raise ServerError(f"The connection failed ({_first_cause(error)}).") from error


def _first_cause(error: BaseException) -> BaseException:
    """Such as "timed out", which requests wraps in three other errors."""
    earlier = error.__cause__ or error.__context__
    return _first_cause(earlier) if earlier else error
