name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  build:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: The tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: npx -y deno@2.9.6 task release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  replay:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, triple: x86_64-unknown-linux-gnu }
          - { os: macos-latest, triple: aarch64-apple-darwin }
          - { os: windows-latest, triple: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: The binary replays its cases
        shell: bash
        env:
          FOLDER: claudetto-${{ matrix.triple }}
        run: |
          tar -xzf "$FOLDER.tar.gz"
          "./$FOLDER/claudetto" lab replay

  publish:
    needs: replay
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          registry-url: https://registry.npmjs.org
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
      - run: npm publish ./claudetto-*.tgz
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
