# Tests every change, and uploads dist/ as an artifact for publish.yml.
name: Test

on:
  pull_request:
  workflow_call:
    inputs:
      address:
        description: URL of the hosted site
        type: string
        default: ""

permissions:
  contents: read

jobs:
  debian:
    name: Compile and test on Debian
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    container:
      image: python:3.14-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: actions/cache@v6
        with:
          path: ~/.cache/melon-drop
          key: builder-${{ hashFiles('web/builder/**', 'web/runtime/**', 'package-lock.json', 'requirements/build.txt') }}
      - run: ./build.sh test
      - run: ./build.sh --address "$ADDRESS" --source-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/tree/$GITHUB_SHA"
        env:
          ADDRESS: ${{ inputs.address }}
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist

  upstream-sources:
    name: Build from upstream sources on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: ./build.sh test tests/builder tests/browser/test_golden_replay.py tests/browser/test_offline.py
