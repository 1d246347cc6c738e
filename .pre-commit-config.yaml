# The checks of `make test`, from the same pinned tools.
repos:
  - repo: local
    hooks:
      - id: check
        name: ruff, mypy and the import check
        entry: make check
        language: system
        types: [python]
        pass_filenames: false
