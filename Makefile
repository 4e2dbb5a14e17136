PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# Each file is compiled when it is first used, and only once for the tests' many processes.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test packages lint format bench screens thorough evenings books pictures kills lowest lock

run: .venv/run-installed
	@$(BIN)/scorekeeper $(ARGS)

# The system's packages arrive while the libraries do.
test:
	@$(MAKE) --no-print-directory -j2 packages lint
	$(BIN)/python -m tests.prepare browser
	$(BIN)/python -m pytest -n 3 --dist worksteal $(ARGS)

packages: | $(BIN)/pip
	$(BIN)/python -m tests.prepare packages

lint: .venv/dev-installed
	$(BIN)/python -m tests.prepare checkers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

format: .venv/dev-installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npm run --silent format

bench: .venv/dev-installed
	$(BIN)/python -m tests.prepare
	$(BIN)/python -m bench $(ARGS)

# Audits every page that a link leads to, where `make test` takes one of each sort.
screens: .venv/dev-installed
	$(BIN)/python -m tests.prepare
	EVERY_SCREEN=1 $(BIN)/python -m pytest tests/web/test_every_screen.py tests/web/test_every_phone_screen.py $(ARGS)

# The tests that generate their cases, with many more than `make test` has time for.
thorough: .venv/dev-installed
	GAMES=1000 SEEDS=300 REQUESTS=100 TRIES=60 $(BIN)/python -m pytest -n 3 \
		'tests/test_javascript.py::test_in_node[same-as-python.test.js]' \
		tests/games/test_any_commands.py tests/openapi tests/security $(ARGS)

# 10,000 simulated evenings on the real screens, which takes a couple of hours.
evenings: .venv/dev-installed
	EVENINGS=10000 node --test --test-force-exit tests/games/evenings/evenings.test.js

# 10,000 simulated score books. It fails if one is misread, or more than one in ten is asked about.
books: .venv/dev-installed
	$(BIN)/python -m tests.support.many_books 10000

pictures: .venv/dev-installed
	$(BIN)/python -m tests.prepare
	$(BIN)/python -m tests.support.pictures

kills: .venv/dev-installed
	$(BIN)/python -m bench.kills $(ARGS)

# Needs uv. The tests, on the lowest versions that pyproject.toml allows.
lowest:
	uv venv --quiet --clear --seed .venv/lowest
	uv pip install --quiet -p .venv/lowest --group dev -e .
	uv pip install --quiet -p .venv/lowest --upgrade --resolution lowest-direct -r pyproject.toml --all-extras
	.venv/lowest/bin/python -m pytest $(ARGS)

# Needs uv. Run it after changing the dependencies in pyproject.toml.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml --all-extras --group dev -o requirements/dev.txt
	$(LOCK) pyproject.toml -c requirements/dev.txt -o requirements/run.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/%-installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile -r $< -e .
	@touch $@
