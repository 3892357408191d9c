# Pushing the tag of the version in VERSION, such as v1.2.0, publishes the page, the .exe and the Linux program.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # The libraries are built from Debian's source packages.
    container:
      image: debian:12
      # The tests run Wine at fixed addresses, which Docker's usual filter forbids.
      options: --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v5

      - name: Check the tag
        run: test "$GITHUB_REF_NAME" = "v$(cat VERSION)"

      - name: Build each product, and compare what it writes
        run: |
          scripts/setup.sh
          make setup
          make -j"$(nproc)" downloads test-page test-windows test-static

      - uses: actions/upload-artifact@v6
        with:
          name: downloads
          path: build/downloads
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: downloads

      - name: Attach the files to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber packgen* SHA256SUMS
