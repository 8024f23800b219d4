# Everything is set up inside the checkout, in $(VENV), the first time that it is needed.

VENV ?= .venv
BIN := $(VENV)/bin
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint format wheel-check pins

demo: $(VENV)/.for-running
	@$(BIN)/quotebot chat

test: $(VENV)/.for-developing
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/.for-developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.for-developing
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

wheel-check: $(VENV)/.for-developing
	.ci/install-check $(BIN)/python

# Pins the newest releases that pyproject.toml allows.
pins: | $(BIN)/pip
	.ci/pin $(BIN)/python

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Quotebot needs Python 3.11 or newer. Name yours: make PYTHON=/path/to/python" >&2; exit 1; }
	@$(PYTHON) -m venv $(VENV) >&2

$(VENV)/.for-running: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing Quotebot in $(VENV). This takes about a minute, once." >&2
	@$(INSTALL) --requirement requirements.txt --editable . </dev/null >&2
	@touch $@

$(VENV)/.for-developing: pyproject.toml requirements.txt requirements-dev.txt | $(BIN)/pip
	@echo "Installing Quotebot and its development tools in $(VENV)." >&2
	@$(INSTALL) --requirement requirements-dev.txt --editable ".[dev]" </dev/null >&2
	@touch $@ $(VENV)/.for-running
