# A tag such as v1.2.3 drafts a release with the Windows zip and the .deb. Run by hand, this only
# builds and tests them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Build for Linux
        run: scripts/run --version
      - name: Compare the tag with the program's version
        if: github.ref_type == 'tag'
        run: test "$(build/udonsim --version)" = "udonsim ${GITHUB_REF_NAME#v}"
      - name: Test and make the .deb
        run: |
          scripts/test-package
          cpack --config build/CPackConfig.cmake -G DEB -B out/packages
      - name: Build for Windows, and test under wine
        run: |
          scripts/test-windows
          cp build-windows/udonsim-*-windows.zip out/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            out/packages/*.deb
            out/packages/*.zip
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "udonsim ${GITHUB_REF_NAME#v}" \
            --notes "CHANGELOG.md says what is new. The Windows program was tested under wine, not on Windows." \
            ./*.deb ./*.zip
