PYTHON ?= python3
BIN := .venv/bin

.PHONY: test test-install lint env

test: lint
	$(BIN)/pytest $(PYTEST_FLAGS)

test-install: env
	tests/check_install.sh

lint: env
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

env: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0 --editable '.[dev]'
	touch $@
