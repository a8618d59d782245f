apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata: { name: upgrade-ms }
spec:
  goal: Upgrade ms to its latest version. Adapt the code to whatever changed.
  # The braces keep `scripts` protected, which naming package.json itself would not.
  scope: { writable: [src, "package{,-lock}.json"] }
  # Setup runs again on the agent's lockfile, so the tests run against the new version.
  setup: npm ci
  sandbox: { networkMode: bridge }
  skipIfPassing: true
  verification:
    localChecks:
      - { id: latest, implementation: command.v1, parameters: { run: npm outdated ms } }
      - { id: tests, implementation: command.v1, parameters: { run: npm test } }
  models:
    - { provider: anthropic, id: claude-sonnet-5 }
