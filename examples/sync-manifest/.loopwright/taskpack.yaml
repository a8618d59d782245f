apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata: { name: sync-manifest }
spec:
  goal:
    candidate: Update the manifest to the latest upstream tag. That tag is in ~/latest-tag.
    noChange: The manifest has that tag already.
  scope: { writable: [deploy/manifest.json] }
  # Setup has network, so the agent and the checks need none.
  setup: git ls-remote --tags --refs "$UPSTREAM" 'v*' | cut -d/ -f3 | sort -V | tail -n 1 > ~/latest-tag
  sandbox:
    env: { UPSTREAM: "https://github.com/acme/engine" }
  skipIfPassing: true
  verification:
    localChecks:
      - { id: tag, implementation: command.v1, parameters: { script: scripts/check-tag.sh } }
      - id: shape
        implementation: json-artifact.v1
        parameters: { path: deploy/manifest.json, required: [image, tag], equals: { schema_version: 1 } }
  models:
    - { provider: anthropic, id: claude-sonnet-5 }
  limits: { maxCostUsd: 2 }
  publication: { labels: [upstream] }
