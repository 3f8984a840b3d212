PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: install demo test lint

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/riskmart build
	$(BIN)/riskmart train nhanes_diabetes
	$(BIN)/riskmart score nhanes_diabetes
	$(BIN)/riskmart query "select patient_id, probability, is_synthetic from ml.scores \
		where task = 'nhanes_diabetes' and label is null order by probability desc, patient_id limit 5"

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	RISKMART_DATA=sample RISKMART_HOME=target/lint $(BIN)/sqlfluff lint models tests/sql
