# make        install what the default experiment needs in .venv, run it and print its table
# make setup  install that, the Slurm plugin and the developers' tools
# make test   run the tests
# make quick  run those that are not marked slow
# make lint   ruff, mypy, snakefmt and Snakemake's linter
# make docs   rewrite the tables of config/README.md and the schema after a change to an option
# make graph  redraw the graph in docs/run-experiments.md after a change to workflow/rules (needs Graphviz)
# make lock   rewrite the lock files after a change to pyproject.toml

CORES ?= 8
BIN := .venv/bin
INSTALL := $(BIN)/python workflow/scripts/install.py
TOOLS := .venv/.installed
RUNNABLE := $(or $(wildcard $(TOOLS)),.venv/.runnable)
LOCK := $(BIN)/python -m uv pip compile pyproject.toml --group setup --universal --python-version 3.11 \
	--generate-hashes --no-annotate --custom-compile-command "make lock" --quiet

.PHONY: all setup test quick lint docs graph lock

all: $(RUNNABLE)
	@$(BIN)/mtdisparity run --cores $(CORES)

setup: $(TOOLS)

test: $(TOOLS)
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

quick: $(TOOLS)
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow"

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

docs: $(RUNNABLE)
	$(BIN)/python workflow/scripts/config_reference.py

graph: $(RUNNABLE)
	$(BIN)/python workflow/scripts/rule_graph.py docs/images/workflow.svg

lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(LOCK) --output-file requirements.lock
	$(LOCK) --extra dev --constraint requirements.lock --output-file requirements-dev.lock

$(BIN)/python:
	@sh workflow/scripts/create-environment.sh .venv

.venv/.runnable: requirements.lock pyproject.toml
$(TOOLS): requirements-dev.lock pyproject.toml
.venv/.runnable $(TOOLS): | $(BIN)/python
	$(INSTALL) --require-hashes --requirement $(filter %.lock,$^)
	$(INSTALL) --no-deps --no-build-isolation --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@
