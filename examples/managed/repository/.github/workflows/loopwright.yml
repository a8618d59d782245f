name: Loopwright
on:
  workflow_dispatch:
    inputs:
      resume:
        description: The id of a run to resume. Leave it empty to start one.

permissions: {}

jobs:
  fix-tests:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 40
    environment:
      name: loopwright # holds the secrets; restrict it to the default branch
      deployment: false
    permissions:
      actions: read # to find the artifact of another workflow run
      contents: read # to fetch the repository; only the endpoint writes
      pull-requests: write # to post the report
    outputs:
      status: ${{ steps.run.outputs.status }}
    steps:
      # Replace with the repository and commit of the Loopwright that pinned the registry.
      - id: run
        uses: OWNER/loopwright@0000000000000000000000000000000000000000
        with:
          mode: ${{ inputs.resume && 'resume' || 'run' }}
          run-id: ${{ inputs.resume }}
          registry: ${{ secrets.LOOPWRIGHT_REGISTRY }}
          registry-sha256: ${{ vars.LOOPWRIGHT_REGISTRY_SHA256 }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          LOOPWRIGHT_GATE_SIGNING_SECRET: ${{ secrets.LOOPWRIGHT_GATE_SIGNING_SECRET }}
          LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: ${{ secrets.LOOPWRIGHT_PUBLICATION_SIGNING_SECRET }}

  # Determines the outcome of a request whose response was lost. A job that was killed has no status.
  reconcile:
    needs: fix-tests
    if: failure() && (needs.fix-tests.outputs.status == 'reconcile_required' || !needs.fix-tests.outputs.status)
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 20
    environment:
      name: loopwright
      deployment: false
    permissions:
      actions: read
      contents: read
      pull-requests: write
    steps:
      - uses: OWNER/loopwright@0000000000000000000000000000000000000000
        with:
          mode: reconcile
          wait: true
          run-id: ${{ inputs.resume }}
          registry: ${{ secrets.LOOPWRIGHT_REGISTRY }}
          registry-sha256: ${{ vars.LOOPWRIGHT_REGISTRY_SHA256 }}
        env: # reconcile calls no model, so it needs no model key
          LOOPWRIGHT_GATE_SIGNING_SECRET: ${{ secrets.LOOPWRIGHT_GATE_SIGNING_SECRET }}
          LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: ${{ secrets.LOOPWRIGHT_PUBLICATION_SIGNING_SECRET }}
