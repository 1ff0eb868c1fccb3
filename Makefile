PYTHON ?= python3
BIN := .venv/bin
SOURCE := tabletop_calc exact montecarlo
STANDARD := --strategy all --output export/standard --quiet
STANDARD_SEED := 1
TIDEWOOD := --deck examples/tidewood-list.txt --cards examples/tidewood-cards.csv

.PHONY: run test lint dist-check bench tables docs install web web-serve web-test web-lint

run: .venv/installed
	$(BIN)/calc exact --strategy advantage
	$(BIN)/calc simulate --strategy advantage --nb-try 10000000 --seed 1
	$(BIN)/calc compare --strategy advantage --nb-try 10000000 --seed 1

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal --durations 15

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

dist-check: .venv/installed-dev
	$(BIN)/python -m tests.dist_check

bench: .venv/installed-dev
	$(BIN)/python -m compileall -q $(SOURCE)
	$(BIN)/python -m benchmarks.run $(ONLY)
	if [ -z '$(ONLY)' ]; then $(BIN)/python -m benchmarks.learning; fi
	if [ -z '$(ONLY)' ] && command -v npm >/dev/null; then $(MAKE) web && $(BIN)/python -m benchmarks.site; fi

tables: .venv/installed
	$(BIN)/calc exact $(STANDARD) > /dev/null
	$(BIN)/calc simulate $(STANDARD) --nb-try 10000000 --seed $(STANDARD_SEED) > /dev/null

docs: .venv/installed-dev
	$(BIN)/python -m tests.doc_examples
	$(BIN)/python -m tests.doc_lists
	$(BIN)/calc exact --strategy advantage --no-export --save docs/advantage.png > /dev/null
	$(BIN)/calc deck goldfish $(TIDEWOOD) --seed 1 --save docs/goldfish.png > /dev/null

install: .venv/installed

web: web/node_modules/.installed .venv/installed-web
	$(BIN)/python web/prepare.py
	$(BIN)/python web/kernels.py
	cd web && npm run --silent build

web-serve: web
	cd web && npm run --silent serve

web-test: web .venv/installed-dev
	$(BIN)/python -m pytest web/tests --durations 10

web-lint: web/node_modules/.installed
	cd web && npm run --silent lint

web/node_modules/.installed: web/package.json
	cd web && npm install --silent
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q $(SOURCE)
	@touch $@

.venv/installed-web: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[web]'
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q $(SOURCE)
	@touch $@ .venv/installed
