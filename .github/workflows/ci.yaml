name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: JDK 17, java: 17, arguments: ""}
          - {name: JDK 25, java: 25, arguments: ""}
          - {name: Redis in Testcontainers, java: 17, arguments: --containers --projects backend-redis --also-make}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: .ci/run ${{ matrix.arguments }}
