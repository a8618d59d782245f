# yaml-language-server: $schema=taskpack.schema.json
apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata:
  name: fix-tests
spec:
  goal: Make the failing tests pass.
  scope:
    writable:
      - src
    protected:
      - "**/test"
      - "**/*.test.*"
      - "**/__tests__"
      - "**/*.spec.*"
      - "**/__fixtures__"
      - "**/__mocks__"
      - "**/*.snap"
  skipIfPassing: true
  verification:
    localChecks:
      - id: tests
        implementation: command.v1
        parameters:
          run: npm test
  models:
    - provider: anthropic
      id: claude-sonnet-5
      apiKeyEnv: ANTHROPIC_API_KEY
