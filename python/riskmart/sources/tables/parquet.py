"""Opening a Parquet file."""

from pathlib import Path

from riskmart.sources.tables.delimited import check_width
from riskmart.sources.tables.engine import Scan, cursor, exact_path


def scan_parquet(path: Path) -> Scan:
    relation = f"read_parquet({exact_path(path)}, hive_partitioning = false, binary_as_string = true)"
    with cursor() as database:
        header, types, *_ = zip(*database.execute(f"describe from {relation}").fetchall(), strict=True)
    check_width(header)
    aliases = ", ".join(f"c{position}" for position in range(len(header)))
    return Scan(f"{relation} as file({aliases})", list(header), list(types))
