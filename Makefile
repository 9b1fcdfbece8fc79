# make        set up .venv, run the default experiment and print its table
# make test   set up .venv and run the tests
# make lint   ruff, mypy, snakefmt and Snakemake's linter
# make docs   rewrite the tables of config/README.md after a change to workflow/schemas
# make lock   rewrite requirements.lock after a change to pyproject.toml (needs uv)

CORES ?= 8
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: all setup test lint docs lock

all: $(INSTALLED)
	$(BIN)/snakemake --cores $(CORES)
	@echo && cat results/tables/results.md

setup: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

docs: $(INSTALLED)
	$(BIN)/python workflow/scripts/config_reference.py config/README.md

lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --generate-hashes \
		--no-annotate --custom-compile-command "make lock" --quiet --output-file requirements.lock

$(BIN)/python:
	@sh workflow/scripts/create-environment.sh .venv

$(INSTALLED): requirements.lock pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --require-hashes --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	@touch $@
