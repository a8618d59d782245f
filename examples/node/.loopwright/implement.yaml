# yaml-language-server: $schema=taskpack.schema.json
apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata:
  name: implement
spec:
  goal: Implement what the issue asks for. Add tests that fail without the change, and follow the repository's conventions, including those for its changelog.
  scope:
    writable:
      - src
      - "**/test/**"
      - "**/*.test.*"
      - "**/__tests__/**"
      - "**/*.spec.*"
      - "**/__fixtures__/**"
      - "**/__mocks__/**"
      - "**/*.snap"
  triggers:
    issue: true
    label: loopwright
  publication:
    closesIssue: true
  verification:
    localChecks:
      - id: tests
        implementation: command.v1
        parameters:
          run: npm test
          existingFailures: allow
  models:
    - provider: anthropic
      id: claude-sonnet-5
      apiKeyEnv: ANTHROPIC_API_KEY
