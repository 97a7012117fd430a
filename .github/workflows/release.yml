name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, because a program needs a C library as new as the one it was linked with.
          - { system: linux, runner: ubuntu-22.04, features: gui }
          - { system: windows, runner: windows-latest, features: windowed }
          - { system: macos, runner: macos-latest, features: gui }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: stepweave-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - if: matrix.system == 'linux'
        run: scripts/install-packages dpkg-dev
      - run: cargo install --locked --path . --features ${{ matrix.features }} --root installed
      - name: Try the program
        run: installed/bin/stepweave test samples/order.saga.json
      - name: Pack
        run: |
          mkdir "$NAME" packed
          cp -R installed/bin/* README*.md LICENSE-* docs samples "$NAME"
          scripts/list-licences >"$NAME/THIRD-PARTY-LICENCES.txt"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$NAME.zip" "$NAME"; else tar czf "packed/$NAME.tar.gz" "$NAME"; fi
      - if: matrix.system == 'linux'
        run: scripts/build-deb installed/bin/stepweave && mv target/*.deb packed
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: packed

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
