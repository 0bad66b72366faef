name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install
      - run: .ci/run

  oldest-judge:
    name: Solutions build with Rust 1.75
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.75 --profile minimal
      - run: |
          for source in crates/problems/*/src/main.rs; do
            rustc +1.75 -O --edition 2021 --deny warnings --out-dir "$RUNNER_TEMP" "$source"
          done
