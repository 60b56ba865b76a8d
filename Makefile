# Needs only make and any python3. uv is installed into .uv; it finds or downloads the Python of
# .python-version, and installs the locked packages into .venv.
PYTHON ?= python3
UV := .uv/bin/uv
RUN := $(UV) run --frozen
DEV := $(RUN) --all-extras

# Without cached bytecode, each start of dbt takes several times as long.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo install test reference lint bench docs soak

demo: $(UV)
	$(RUN) --no-dev --compile-bytecode carryout demo

install: $(UV)
	$(UV) sync --frozen --all-extras --compile-bytecode

test: $(UV)
	$(DEV) pytest --numprocesses 2 -m "not reference_build" $(TESTS)

reference: $(UV)
	$(DEV) pytest -m reference_build

lint: $(UV)
	$(UV) lock --check
	$(DEV) ruff check
	$(DEV) ruff format --check
	$(DEV) mypy
	$(DEV) lint-imports
	$(DEV) sqlfluff lint --processes 0 dbt_project app/carryout_app/sql
	$(DEV) sqlfluff lint --processes 0 --templater placeholder app/carryout_app/report/sql

bench: $(UV)
	$(RUN) --group bench python -m benchmarks $(JOBS)

docs: $(UV)
	$(DEV) python -m scripts.table_docs

soak: $(UV)
	CARRYOUT_KILL_ROUNDS=75 $(DEV) pytest --timeout 0 tests/end_to_end/test_kills.py

$(UV):
	$(PYTHON) scripts/install_uv.py .uv
