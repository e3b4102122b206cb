name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy && rustup default 1.95
      - run: .ci/run

  binaries:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: check
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      # Installed and not only built, since that resolves the manifest without its dev-dependencies.
      - run: cargo install --locked --path . --root dist
      - uses: actions/upload-artifact@v4
        with:
          name: stridescope-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/bin/
            README.md
            LICENSE-*
