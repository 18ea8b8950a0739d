# A tag such as v0.1.0 builds one file for each system and the site, and drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, because a program runs only on a C library as new as its builder's.
          - { name: linux, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          # With the C runtime inside, nothing has to be installed by an administrator.
          - name: windows
            os: windows-latest
            target: x86_64-pc-windows-msvc
            flags: -C target-feature=+crt-static
          - { name: macos, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-intel, os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      NAME: ${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      # The program carries the site, for its class server.
      - uses: actions/download-artifact@v4
        with:
          name: web
          path: target/web
      - run: test -f target/web/index.html
      - run: cargo +stable build --locked --release --target "$TARGET"
      - name: Prove the lessons with this very file, from an empty folder
        if: matrix.name != 'macos-intel'
        run: cd "$(mktemp -d)" && "$GITHUB_WORKSPACE/target/$TARGET/release/lifelab" lesson verify
      - name: Pack
        run: |
          mkdir dist
          if [ "$NAME" = windows ]; then
            cp "target/$TARGET/release/lifelab.exe" dist/
          else
            tar -czf "dist/lifelab-$NAME.tar.gz" -C "target/$TARGET/release" lifelab
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.name }}
          path: dist/

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - run: rustup default stable
      - run: .ci/tools >> "$GITHUB_PATH"
      - run: src/web/build.sh
      - run: mkdir dist && cd target/web && zip -r ../../dist/lifelab-site.zip .
      - uses: actions/upload-artifact@v4
        with:
          name: dist-site
          path: dist/
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/web/

  release:
    if: github.ref_type == 'tag'
    needs: [program, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: cd dist && sha256sum lifelab* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
