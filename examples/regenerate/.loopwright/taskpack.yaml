apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata: { name: regenerate }
spec:
  # With no `models`, the task needs no API key, and its goal only describes the pull request.
  goal: Regenerate the color constants.
  scope: { writable: [src] }
  commands:
    before: [node scripts/generate.mjs]
  verification:
    localChecks:
      - { id: tests, implementation: command.v1, parameters: { run: node --test } }
