name: Fix build
on:
  workflow_dispatch:
  issue_comment:
    types: [created]

permissions: {}

jobs:
  fix-build:
    if: github.event_name != 'issue_comment' || contains(github.event.comment.body, '/loopwright')
    concurrency: fix-build-${{ github.event.comment.id }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    environment:
      name: loopwright
      deployment: false
    permissions:
      actions: read
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@8fccf151e3ba8038c300f83b40c8fd1e94f9c5ce # v7.2.0
        with:
          node-version: 26
          package-manager-cache: false
      - uses: ./
        env:
          ZAI_API_KEY: ${{ secrets.ZAI_API_KEY }}
