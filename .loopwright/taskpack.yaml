# yaml-language-server: $schema=../schemas/taskpack.schema.json
apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata:
  name: fix-build
spec:
  goal: >-
    Make the type check, the linters and the unit tests pass. Fix the cause in src/, and silence no rule.
    Run `npm run bundle` last, so that dist/ and schemas/ match the source.
  instructions: docs/architecture.md
  scope:
    writable: [src, dist, schemas]
    protected: [test, scripts]
  setup: scripts/bootstrap.sh true
  skipIfPassing: true
  verification:
    localChecks:
      - { id: types, implementation: command.v1, parameters: { run: npm run typecheck } }
      - { id: lint, implementation: command.v1, parameters: { run: npm run lint } }
      # The other tests start containers, which a container cannot. CI runs them.
      - id: unit-tests
        implementation: command.v1
        parameters:
          run: scripts/bootstrap.sh vitest run --project main test/core test/engine test/report test/vault
      # A check fails if it changes a tracked file, so this proves that the bundle is current.
      - { id: bundle, implementation: command.v1, parameters: { run: npm run bundle } }
  models:
    - { provider: zai, id: glm-5.3 }
  publication:
    titleTemplate: Fix the build
