name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64 jq zip
      - run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild ziglang==0.14.1
          echo "$RUNNER_TEMP/zig/bin" >>"$GITHUB_PATH"
      - run: rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
      - run: scripts/release
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes target/dist/yore[-_]* target/dist/SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

  release-macos:
    needs: release
    runs-on: macos-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --locked --profile dist
      - run: |
          name=yore-${GITHUB_REF_NAME#v}-macos-aarch64
          scripts/documents "$name"
          cp target/dist/yore "$name"
          tar -czf "$name.tar.gz" "$name"
          gh release download "$GITHUB_REF_NAME" --pattern SHA256SUMS
          shasum -a 256 "$name.tar.gz" >>SHA256SUMS
          gh release upload "$GITHUB_REF_NAME" --clobber "$name.tar.gz" SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
