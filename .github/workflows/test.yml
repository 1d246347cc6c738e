name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.versions }} versions
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - {versions: pinned, flags: ""}
          - {versions: lowest, flags: LOWEST=1}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface/hub
          key: encoder-${{ hashFiles('src/eventlight/ready/base.json') }}
      - run: ${{ matrix.flags }} .ci/run
