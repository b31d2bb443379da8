PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# One test or `xdist_group` at a time to each worker, so that neither is left with a queue of long ones.
PYTEST := $(BIN)/pytest -n 2 --dist loadgroup

# Without cached bytecode, every process that a test starts compiles the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick test test-postgres bench lint format

# Options pass through: make run ARGS="--host 0.0.0.0 --port 8080"
run: .venv/.runtime
	$(BIN)/skirmish serve $(ARGS)

# For use between commits: the short tests that need no database, and a few of those that do from each file.
quick: .venv/.dev
	$(PYTEST) -m quick $(ARGS)

test: .venv/.dev
	$(BIN)/python -m tests.chromium
	$(PYTEST) $(ARGS)

# The tests that reach a database, on a PostgreSQL server of their own. What a browser does is the same on either.
test-postgres: .venv/.dev
	.ci/with-postgres $(PYTEST) -m "database and not browser" $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.pages
	$(BIN)/python -m tests.benchmarks.preview
	$(BIN)/python -m tests.benchmarks.league
	$(BIN)/python -m tests.benchmarks.board

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# pip, not python: a venv that failed half-way has the one without the other.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Skirmish needs Python 3.11 or newer, and '$(PYTHON)' is older or missing." \
			"Name another with: make PYTHON=python3.12 $(MAKECMDGOALS)" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.runtime
