import glob
from pathlib import Path

import duckdb
import pytest

from riskmart.errors import InputError
from riskmart.sources.cache import Cache
from riskmart.sources.tables import describe_table, read_table


class Folder:
    """A source's folder, in which every file named fills-something is one table."""

    def __init__(self, root: Path) -> None:
        self.data = root / "data"
        self.cache = Cache(root / "cache")
        self.database = duckdb.connect()
        (self.data / "Pharmacy").mkdir(parents=True)

    def save(self, content: str | bytes, name: str = "fills.csv") -> Path:
        path = self.data / "Pharmacy" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def save_parquet(self, query: str) -> Path:
        path = self.save("", "fills.parquet")
        self.database.execute(f"copy ({query}) to '{path}'")
        return path

    def paths(self, columns: str) -> list[Path]:
        return read_table(self.data, "pharmacy", "fills.*", columns, self.cache)

    def query(self, select: str, paths: list[Path]) -> list[tuple]:
        names = [glob.escape(str(path)) for path in paths]
        return self.database.execute(f"{select} from read_parquet({names})").fetchall()

    def rows(self, columns: str) -> list[tuple]:
        return self.query("select * exclude (source_file)", self.paths(columns))

    def facts(self, columns: str) -> list[tuple]:
        return self.query("select *", describe_table(self.data, "pharmacy", "fills.*", columns, self.cache))

    def refusal(self, columns: str) -> str:
        with pytest.raises(InputError) as refused:
            self.paths(columns)
        return str(refused.value)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("RISKMART_DATE_ORDER", raising=False)
    monkeypatch.delenv("RISKMART_ENCODING", raising=False)
    return Folder(tmp_path)
