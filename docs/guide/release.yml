# Copy this to .github/workflows/ in the repository that holds your manifest.
# Pushing a tag such as v3 then publishes a release with the pack and its SHA-1.
name: Release the pack

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    # A newer system has newer libraries, which may give the same pictures another SHA-1.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5

      # Name the repository that holds packgen. Use a commit in place of main to keep the zip reproducible.
      - uses: OWNER/packgen@main
        id: pack
        with:
          manifest: manifest.yml

      - name: Attach the pack and its SHA-1
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
          ZIP: ${{ steps.pack.outputs.zip }}
          SHA1: ${{ steps.pack.outputs.sha1 }}
        run: |
          if gh release view "$TAG" >/dev/null 2>&1; then
            gh release upload "$TAG" "$ZIP" "$ZIP.sha1" --clobber
          else
            gh release create "$TAG" "$ZIP" "$ZIP.sha1" --verify-tag --notes "resource-pack-sha1=$SHA1"
          fi
