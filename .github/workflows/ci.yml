name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The bindings are installed by cloning the checkout.
          fetch-depth: 0
      - run: .ci/run

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  windows:
    runs-on: windows-latest
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo test --locked -p celfray-text -p celfray-anim -p celfray-battle -p celfray-ffi -p celfray-tools -p celfray-cli
      - run: vcpkg install doctest:x64-windows
      - run: >
          cmake -S . -B build -DCELFRAY_TESTS=ON -DCELFRAY_SANITIZERS=
          "-DCELFRAY_DOCTEST_DIR=$VCPKG_INSTALLATION_ROOT/installed/x64-windows/include"
      - run: cmake --build build --config Release
      - run: ctest --test-dir build --build-config Release --output-on-failure

  sdk:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, macos, windows]
    runs-on: ubuntu-latest
    strategy:
      matrix:
        platform:
          - android
          - apple
          - x86_64-unknown-linux-gnu
          - x86_64-pc-windows-msvc
          - i686-pc-windows-msvc
          - aarch64-pc-windows-msvc
          - x86_64-pc-windows-gnu
    steps:
      - uses: actions/checkout@v4
      - if: endsWith(matrix.platform, 'windows-gnu')
        run: sudo apt-get update && sudo apt-get install -y binutils-mingw-w64-x86-64
      - run: scripts/package ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: celfray-${{ matrix.platform }}
          path: dist/*.tar.gz
