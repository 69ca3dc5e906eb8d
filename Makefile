PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench

demo: .venv/.play
	@$(BIN)/sawbones demo --keep
	@printf '\nThis terminal now serves the table, so type those in another.\n\n'
	@$(BIN)/sawbones -c demo.sawbones serve

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m bench

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
