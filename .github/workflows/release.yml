# On a tag such as v0.2.0: makes the packages, tries them, and attaches them to a release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --privileged # for the sandbox in which the packages are tried
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/dist archive deb
      - name: Make a wheel for each Python
        run: for version in 3.10 3.11 3.12 3.13; do PYTHON_VERSION=$version scripts/dist wheel; done
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist/

  attach:
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --title "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
