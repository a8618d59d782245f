name: Loopwright
on:
  workflow_dispatch:
    inputs:
      task:
        description: The task's name, if there are several
      guidance:
        description: Extra prompt text for the agent
      dry-run:
        description: Only show the plan
        type: boolean
  issue_comment:
    types:
      - created
  pull_request: {}
permissions: {}
jobs:
  run:
    if: github.event_name != 'pull_request' && (!github.event.comment || contains(github.event.comment.body, '/loopwright'))
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    environment:
      name: loopwright
      deployment: false
    concurrency: loopwright-${{ github.event.comment.id }}
    permissions:
      actions: read
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/setup-node@8fccf151e3ba8038c300f83b40c8fd1e94f9c5ce # v7.2.0
        with:
          node-version: lts/*
          package-manager-cache: false
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/setup-node@8fccf151e3ba8038c300f83b40c8fd1e94f9c5ce # v7.2.0
        with:
          node-version: lts/*
          package-manager-cache: false
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
