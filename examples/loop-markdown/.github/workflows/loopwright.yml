name: Loopwright
on:
  schedule:
    - cron: 30 4 * * 1
  push:
    branches:
      - main
    paths:
      - src
      - src/**
  workflow_dispatch:
    inputs:
      task:
        description: The task's name, if there are several
      guidance:
        description: Extra prompt text for the agent
      dry-run:
        description: Only show the plan
        type: boolean
      review-url:
        description: Leave empty. The job "forward" sets it
  issue_comment:
    types:
      - created
  pull_request: {}
  pull_request_review:
    types:
      - submitted
  pull_request_review_comment:
    types:
      - created
permissions: {}
jobs:
  run:
    if: "!startsWith(github.event_name, 'pull_request') && (!github.event.comment || contains(github.event.comment.body, '/loopwright'))"
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    environment:
      name: loopwright
      deployment: false
    concurrency: loopwright-${{ inputs.review-url || github.event.comment.id }}
    permissions:
      actions: read
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
        with:
          config: .loopwright/loop.md
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
  forward:
    # A review's job cannot use the environment, so it passes the command to the job above, on the default branch.
    if: startsWith(github.event_name, 'pull_request_review') && contains(github.event.review.body || github.event.comment.body, '/loopwright')
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      actions: write
      pull-requests: read
    steps:
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
        with:
          mode: forward
  review:
    # A skipped job counts as passed, so only the job that reviews has the name "review", which a branch rule can require.
    name: ${{ github.event_name == 'pull_request' && 'review' || 'no review' }}
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
        with:
          config: .loopwright/loop.md
