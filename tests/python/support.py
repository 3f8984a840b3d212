"""Running riskmart and dbt as a user does."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from riskmart.settings import Home
from riskmart.warehouse.publish import publish_build

PROJECT = Path(__file__).parents[2]
SAMPLE = PROJECT / "sample"
BIN = Path(sys.executable).parent
ANALYST = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
for line in sys.stdin:
    print(connection.execute(line).fetchall(), flush=True)
"""
HOSTILE = "=1+1 </script><script>alert('x')</script> {{ 7 * 7 }} \"$a^$\"\n<b>"


@dataclass
class Warehouse:
    data: Path
    home: Path
    project: Path = PROJECT

    def environment(self, **settings):
        clean = {name: value for name, value in os.environ.items() if not name.startswith("RISKMART_")}
        return clean | {"RISKMART_DATA": str(self.data), "RISKMART_HOME": str(self.home)} | settings

    def run(self, *arguments, **settings):
        """The riskmart command, from a folder outside the project."""
        return self._call("riskmart", arguments, self.home.parent, settings)

    def json(self, *arguments, **settings):
        done = self.run(*arguments, "--json", **settings)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def dbt(self, *arguments, **settings):
        """Plain dbt. `run -s +model` is much quicker than a whole build; read its tables with `built`."""
        scratch = self.home / "private" / "dbt"
        paths = {"DBT_TARGET_PATH": str(scratch / "target"), "DBT_LOG_PATH": str(scratch / "logs")}
        return self._call("dbt", arguments, self.project, paths | settings)

    def rows(self, sql):
        """From the published file, as an analyst reads it."""
        return _rows(self.home / "riskmart.duckdb", sql)

    def frame(self, sql):
        with duckdb.connect(self.home / "riskmart.duckdb", read_only=True) as connection:
            return connection.execute(sql).df()

    def built(self, sql):
        """From dbt's private file, which also has the staging and intermediate models."""
        return _rows(self.home / "private" / "build" / "riskmart.duckdb", sql)

    def change_marts(self, *statements):
        """Changes what training and scoring read, without a build. A `?` stands for HOSTILE."""
        with duckdb.connect(self.home / "private" / "snapshot.duckdb") as connection:
            for statement in statements:
                connection.execute(statement, [HOSTILE] * statement.count("?"))

    def copy_to(self, folder):
        shutil.copytree(self.home, folder / "home")
        return Warehouse(self.data, folder / "home", self.project)

    def _call(self, program, arguments, folder, settings):
        command = [BIN / program, *map(str, arguments)]
        return subprocess.run(command, cwd=folder, env=self.environment(**settings), capture_output=True, text=True)


def _rows(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.execute(sql).fetchall()


def rebuild(warehouse, change, marts=None):
    """Stands in for a passing dbt build that made `change`."""
    home = Home(warehouse.home)
    with duckdb.connect(home.build_file) as connection:
        connection.execute(change)
        tables = connection.execute("select table_name from duckdb_tables() where schema_name = 'marts'").fetchall()
    return publish_build(home, marts or [table for (table,) in tables], warehouse.data)


@contextmanager
def analyst(warehouse, read_only):
    command = [sys.executable, "-c", ANALYST, warehouse.home / "riskmart.duckdb", str(read_only)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(sql):
            print(sql, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        assert ask("select 1") == "[(1,)]"
        yield ask
        process.kill()


def change_snapshot(warehouse, sql):
    """Stands in for a build from changed raw files, without publishing it."""
    with duckdb.connect(Home(warehouse.home).snapshot) as connection:
        connection.execute(f"{sql}; update main.build set build_id = uuid()")


def quick_recipe(path, strength=0.005):
    path.write_text(f"""
models:
  logistic:
    - riskmart.estimators.inputs.LinearInputs:
    - sklearn.linear_model.LogisticRegression: {{C: {strength:.9f}, max_iter: 300}}
ensemble:
  riskmart.estimators.blend.CalibratedBlend:
""")
    return str(path)
