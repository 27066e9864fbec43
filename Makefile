PYTHON_VERSION := $(shell cat .python-version)
BIN := .venv/bin
UV := $(BIN)/uv
INSTALL := $(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --constraints constraints.txt --editable
MIRROR_OPTION := $(MIRROR:%=--mirror %)
CHECK_VERSION := -c 'import sys; sys.exit(not sys.version.startswith("$(PYTHON_VERSION)."))' 2>/dev/null
CANDIDATES := $(or $(PYTHON),python$(PYTHON_VERSION) python3 $$(uv python find --system $(PYTHON_VERSION) 2>/dev/null))
# Tests run in parallel, so each is limited to one thread.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 NUMBA_NUM_THREADS=1 \
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PRECIOUS: .venv/installed-%
.PHONY: demo test test-slow gpu-check lint bench constraints

demo: .venv/installed
	$(BIN)/snakemake --cores all --configfile configs/demo.yaml --quiet rules

test: .venv/installed-dev
	$(PYTEST) -m 'not slow'

test-slow: .venv/installed-dev
	$(PYTEST) -m slow

# The CUDA tests and the GPU benchmarks. MIRROR=DIR adds pretraining on the default corpus.
gpu-check: .venv/installed-dev
	$(BIN)/python -m benchmarks.gpu_check $(MIRROR_OPTION)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint --configfile configs/demo.yaml

# Each stage beside its peers, then every command. MIRROR=DIR adds the real graphs, and DEVICE=cuda uses a GPU.
bench: .venv/installed-bench .venv/node2vec/installed
	$(BIN)/python -m benchmarks $(MIRROR_OPTION) $(DEVICE:%=--device %)
	for part in verbs targets idle; do $(BIN)/python -m benchmarks.commands $$part || exit; done

# torch pins its own CUDA libraries, which differ between its builds.
constraints: $(UV)
	{ head -n 1 constraints.txt; $(UV) pip compile --quiet --python $(BIN)/python --all-extras --no-header --no-annotate \
		pyproject.toml | grep -Ev '^(cuda|nvidia|triton)'; } > .venv/constraints
	mv .venv/constraints constraints.txt

# A missing .venv, or one of another Python version, is created again.
ifneq ($(shell $(BIN)/python $(CHECK_VERSION) && echo current),current)
.PHONY: $(UV)
endif
$(UV):
	@for python in $(CANDIDATES); do \
		if "$$python" $(CHECK_VERSION); then exec "$$python" -m venv --clear .venv; fi; \
	done; \
	echo 'Python $(PYTHON_VERSION) not found: run `uv python install $(PYTHON_VERSION)`, or give its path as `make PYTHON=PATH`.' >&2; \
	exit 1
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv

.venv/installed: $(UV) pyproject.toml constraints.txt
	$(INSTALL) .
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) '.[$*]'
	touch $@

# gensim and the node2vec package have no builds for our Python and NumPy.
.venv/node2vec/installed: $(UV) envs/node2vec.yaml
	$(UV) venv --quiet --clear --no-project --python $(shell sed -n 's/.*python=//p' envs/node2vec.yaml) $(@D)
	$(UV) pip install --quiet --python $(@D)/bin/python $(shell grep -o 'node2vec==.*' envs/node2vec.yaml)
	touch $@
