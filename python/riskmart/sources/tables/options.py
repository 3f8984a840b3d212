"""The settings that say how to read what a file leaves open."""

import codecs
import os
from dataclasses import dataclass

from riskmart.errors import InputError


@dataclass(frozen=True)
class Options:
    date_order: str | None
    encoding: str

    @classmethod
    def from_environment(cls) -> "Options":
        date_order = os.environ.get("RISKMART_DATE_ORDER", "").strip().lower() or None
        if date_order not in (None, "dmy", "mdy"):
            raise InputError(f"RISKMART_DATE_ORDER is {date_order!r}. Set it to dmy or mdy.")
        encoding = os.environ.get("RISKMART_ENCODING", "").strip() or "utf-8"
        try:
            "a".encode(encoding)  # Unlike a look-up, this also rejects codecs that are not for text.
        except LookupError:
            raise InputError(
                f"RISKMART_ENCODING is {encoding!r}. Set it to an encoding such as cp1252 or utf-16."
            ) from None
        return cls(date_order, codecs.lookup(encoding).name.removesuffix("-sig"))
