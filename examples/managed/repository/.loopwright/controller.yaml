# The task. It can ask only for what the registry allows.
apiVersion: loopwright.dev/v1alpha1
kind: ControllerConfig
spec:
  registry:
    name: example
    digest: { algorithm: sha256, hex: <hash> }
  task:
    apiVersion: loopwright.dev/v1alpha1
    kind: TaskContract
    spec:
      goal: Make the failing tests pass.
      taskpack: fix-tests
      target: { repository: acme/app, baseRevision: main, sourceRevision: main, matrix: null }
      scope: { writable: [src], protected: [test] }
      roles:
        - {
            id: builder,
            adapter: pi,
            provider: anthropic,
            model: claude-sonnet-5,
            thinking: high,
            tools: [read, write, edit, bash],
          }
      trustedContext: { revision: rev-1, discovery: disabled, resources: [] }
      budgets:
        wallTimeMs: 1200000
        totalTokens: 500000
        perCallOutputTokens: 16384
        maxModelCalls: 40
        maxConcurrency: 1
        maxFormatRepairs: 1
        maxImplementationRepairs: 2
        maxTransportRetries: 3
        enforcement:
          wallTime: hard_admission
          tokens: hard_admission
          modelCalls: hard_admission
          concurrency: hard_admission
          formatRepairs: hard_admission
          implementationRepairs: hard_admission
          transportRetries: hard_admission
      steps:
        - { id: author, kind: agent, uses: author, roleId: builder, dependsOn: [] }
        - { id: tests, kind: check, uses: tests, roleId: null, dependsOn: [author] }
        - { id: policy, kind: check, uses: policy, roleId: null, dependsOn: [tests] }
      acceptance:
        required: [tests, policy]
        checks:
          - { id: tests, allowedEvidenceLevels: [local_execution] }
          - { id: policy, allowedEvidenceLevels: [external_service] }
  profiles:
    roles:
      - { roleId: builder, profileRef: builder }
    steps:
      - { stepId: author, handlerRef: author }
      - { stepId: tests, handlerRef: tests }
      - { stepId: policy, handlerRef: policy }
  credentials:
    - { ref: model-key, template: "${ANTHROPIC_API_KEY}" }
    - { ref: gate-key, template: "${LOOPWRIGHT_GATE_SIGNING_SECRET}" }
    - { ref: publisher-key, template: "${LOOPWRIGHT_PUBLICATION_SIGNING_SECRET}" }
  controls:
    drainReserveMs: 120000
    maxAttempts: 4
    repeatFailureLimit: 2
    submission: { mode: artifact_or_assistant, path: null }
  publication:
    mode: pull_request
    endpointRef: publisher
    targetBranch: main
    headBranchPrefix: loopwright/fix-tests-
    titleTemplate: Fix the failing tests
