name: Loopwright
on: workflow_dispatch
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
      - uses: actions/setup-python@6d4fd22b20465ccc0f7354476588e8df7c9ca0e0 # v7.1.0
        with: { python-version: "3.13" }
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
