# After the tests pass, deploys a push to main to GitHub Pages, and creates a release for a tag such as v1.2.0.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: publish-${{ github.ref }}

jobs:
  # If Pages is not enabled, `url` is empty and the build runs without a site URL.
  address:
    runs-on: ubuntu-24.04
    permissions:
      pages: read
    outputs:
      url: ${{ steps.pages.outputs.base_url && format('{0}/', steps.pages.outputs.base_url) }}
    steps:
      - id: pages
        uses: actions/configure-pages@v6
        continue-on-error: true

  test:
    needs: address
    uses: ./.github/workflows/test.yml
    with:
      address: ${{ needs.address.outputs.url }}

  pages:
    if: github.ref == 'refs/heads/main' && needs.address.outputs.url != ''
    needs: [address, test]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/web
      - id: deployment
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      # An immutable release accepts no files after it is published, so a new release is created with them.
      # A release already exists if the tag was created from GitHub's release form.
      - run: |
          files=(dist/melon-drop-web.zip dist/melon-drop.html)
          if gh release view "$GITHUB_REF_NAME"; then
            gh release upload "$GITHUB_REF_NAME" --clobber "${files[@]}"
          else
            gh release create "$GITHUB_REF_NAME" --generate-notes "${files[@]}"
          fi
