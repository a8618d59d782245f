# Runs every Taskpack in .loopwright/, each on its own runner.
name: Loopwright
on:
  workflow_dispatch:
  schedule: [{ cron: "17 4 * * *" }]
permissions: {}
concurrency: loopwright
jobs:
  plan:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
    steps:
      - id: plan
        uses: OWNER/loopwright@0000000000000000000000000000000000000000
        with:
          mode: plan
  run:
    needs: plan
    if: needs.plan.outputs.matrix != ''
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    environment:
      name: loopwright
      deployment: false
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
        with:
          config: ${{ matrix.config }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
