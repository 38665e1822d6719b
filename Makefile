PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
CATALOGUES := $(wildcard locale/*/LC_MESSAGES/*.po locale/_libraries/*/LC_MESSAGES/*.po)

# Each test's `mob` would otherwise compile whatever has changed, and start a thread of NumPy's for each core.
PYTEST := env -u PYTHONDONTWRITEBYTECODE OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: run install test test-services lint bench messages chromium

run: install
	$(BIN)/mob serve --demo --port $(PORT)

install: .venv/installed

test: .venv/dev-installed chromium
	$(PYTEST) -m "not services and not slow"

# The slow tests, and those that need PostgreSQL, Redis or another program that .ci/install provides.
# Those that use the database in their own process run in tests.on_postgresql.
test-services: .venv/datatrove-installed chromium
	$(PYTEST) -m "(services or slow) and not database"

lint: .venv/datatrove-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	MOB_DATA=.venv/lint-data $(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx tsc

# All of them, or some: make bench BENCHMARKS="majority backup"
bench: .venv/dev-installed chromium
	@$(BIN)/python -m benchmarks $(BENCHMARKS)

# Brings the catalogues in locale/ up to date with the source. Needs gettext.
messages: .venv/dev-installed
	MOB_DATA=.venv/lint-data $(BIN)/python manage.py makemessages --all --no-obsolete --no-location --no-wrap \
		--ignore node_modules --ignore tests --ignore 'mob/demo/*/*'

chromium: install
	@sh scripts/ensure-chromium.sh $(BIN)/python

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "MoB needs Python 3.11 or newer. Run: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# pip compiles no bytecode for an editable install, and without it a start takes half a second longer.
.venv/installed: requirements.txt pyproject.toml $(CATALOGUES) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@$(BIN)/python -m compileall -q accounts campaigns evaluation extraction jobs mob pageseg repository segmentations watches webhooks
	@touch $@

.venv/dev-installed: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@

.venv/datatrove-installed: .venv/dev-installed requirements-datatrove.txt
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --requirement requirements-dev.txt \
		--requirement requirements-datatrove.txt
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
