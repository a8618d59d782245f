name: Loopwright
on:
  workflow_dispatch:
  schedule: [{ cron: "17 4 * * 1" }]
permissions: {}
concurrency: loopwright
jobs:
  loopwright:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    environment:
      name: loopwright
      deployment: false
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/setup-node@8fccf151e3ba8038c300f83b40c8fd1e94f9c5ce # v7.2.0
        with: { node-version: 26, package-manager-cache: false }
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
