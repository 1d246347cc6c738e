PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
INSTALLED := .venv/.installed
# mypy and import-linter cannot follow setup.cfg's package_dir, so they read a tree of links laid out as the wheel is.
TREE := build/check

.PHONY: demo test check install

demo: $(INSTALLED)
	"$(BIN)/eventlight" demo --output demo

test: check
	"$(BIN)/pytest" -n 2 --dist worksteal

check: $(INSTALLED)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	rm -rf $(TREE)/eventlight && mkdir -p $(TREE)/eventlight
	cd $(TREE)/eventlight && ln -s ../../../src/eventlight/* ../../../callbacks ../../../datamodules \
		../../../experiments ../../../lightning_modules .
	cd $(TREE) && "$(BIN)/mypy" --config-file ../../pyproject.toml eventlight
	cd $(TREE) && "$(BIN)/lint-imports" --config ../../pyproject.toml --no-cache

install: $(INSTALLED)

$(INSTALLED): setup.cfg constraints.txt
	test -x "$(BIN)/python" || $(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet --constraint constraints.txt --editable ".[test]"
	touch $@
