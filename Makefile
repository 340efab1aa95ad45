VERSION := $(strip $(shell cat .python-version))
PYTHON ?= python$(VERSION)
BIN := .venv/bin
WORKERS := --numprocesses=logical --maxprocesses=4 --dist=worksteal

.PHONY: demo test test-install lint lint-page env python

demo: .venv/base
	$(BIN)/incremental-slu decode wav examples/two_requests.wav

# One thread a worker: threads that spin while they wait for each other stall on busy cores.
test: lint
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest $(WORKERS) $(PYTEST_FLAGS)

test-install: env
	tests/check_install.sh

lint: env
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-page:
	npm install --silent --no-package-lock --no-audit --no-fund --engine-strict
	npx eslint incremental_slu/pipelines/serving/page

env: .venv/installed

python:
	@$(PYTHON) -c '' 2> /dev/null || \
	  { echo "Install Python $(VERSION), so that $(PYTHON) is on PATH (uv python install $(VERSION) does it)" >&2; exit 1; }

.venv/pyvenv.cfg: .python-version
	@$(MAKE) --silent --no-print-directory python
	$(PYTHON) -m venv --clear .venv

.venv/base: .venv/pyvenv.cfg pyproject.toml
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed: .venv/pyvenv.cfg pyproject.toml
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/base
