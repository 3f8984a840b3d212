PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
SPARK_INSTALLED := .venv/spark-installed

.PHONY: install demo test test-spark lint bench

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(SPARK_INSTALLED): $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[spark]'
	touch $@

demo: install
	$(BIN)/riskmart build
	$(BIN)/riskmart train nhanes_diabetes
	$(BIN)/riskmart score nhanes_diabetes
	$(BIN)/riskmart query "select patient_id, probability, is_synthetic from ml.scores \
		where task = 'nhanes_diabetes' and label is null order by probability desc, patient_id limit 5"

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

test-spark: $(SPARK_INSTALLED)
	$(BIN)/pytest tests/spark

bench: install
	$(BIN)/python tests/benchmarks/bench.py $(BENCH)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	RISKMART_DATA=sample RISKMART_HOME=target/lint $(BIN)/sqlfluff lint models tests/sql
