# Checks your work on each push. It fails until every step passes, and its log says what to fix.
name: check
on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - name: Install what fenkit needs
        run: bash grader/fenkit --version
      - name: Check
        run: bash grader/fenkit check
