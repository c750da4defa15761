name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  packages:
    name: Wheel, sdist and extension archives
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python build.py dist
      - name: The tag names the version that was built
        run: test -f "dist/answersift-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/answersift-*

  app:
    name: App for ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        include:
          # An app runs on the system that built it and on later ones.
          - { os: ubuntu-22.04, name: linux-x86_64, program: AnswerSift/AnswerSift }
          - { os: macos-14, name: macos-arm64, program: AnswerSift.app/Contents/MacOS/AnswerSift }
          - { os: windows-2025, name: windows-x86_64, program: AnswerSift/answersift-cli.exe }
    env:
      ARCHIVE: AnswerSift-${{ github.ref_name }}-${{ matrix.name }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python build.py app
      - name: The app analyses a thread
        run: '"dist/$PROGRAM" doctor'
      # An artifact would lose the files' modes and links.
      - if: runner.os != 'Windows'
        run: tar -czf "$ARCHIVE.tar.gz" -C dist "${PROGRAM%%/*}"
      - if: runner.os == 'Windows'
        run: 7z a "$ARCHIVE.zip" ./dist/AnswerSift
      - uses: actions/upload-artifact@v4
        with:
          name: app-${{ matrix.name }}
          path: ${{ env.ARCHIVE }}.*

  draft:
    name: Draft the release
    needs: [test, packages, app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
          path: files
      - run: gh release create "$GITHUB_REF_NAME" files/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
