# Each target creates the environment that it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: verify test lint bench schema

verify: .venv/has-golfcheck
	@$(BIN)/golfcheck verify

test: .venv/has-test
	$(BIN)/pytest -n 3 --dist loadfile tests

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@# One at a time, since several have the same name.
	find reference cases -name '*.py' | xargs -n 1 $(BIN)/mypy --no-error-summary

bench: .venv/has-bench
	$(BIN)/python -m bench

schema: .venv/has-golfcheck
	$(BIN)/python -m schema

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"golfcheck needs Python 3.11 or later; name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-golfcheck: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
