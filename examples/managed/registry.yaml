# The operator's file: what may run, and with which credentials. Keep it outside the repository.
# `loopwright pin` fills each <hash>.
apiVersion: loopwright.dev/v1alpha1
kind: TrustedRegistry
metadata:
  name: example
spec:
  version: 1
  resourceVersion: rev-1
  handlers:
    - id: author
      version: 1
      kind: agent
      implementation: pi.agent.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [pi]
      parameters: { purpose: task, prompt: Find the cause in the code and fix it with the smallest change. }
    - id: tests
      version: 1
      kind: check
      implementation: command.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [sandboxed_execution]
      parameters: { checkId: tests, run: node --test --test-reporter=spec, timeoutSeconds: 120 }
    - id: policy
      version: 1
      kind: check
      implementation: gate.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [external_service, read_only]
      parameters: { checkId: policy, endpointRef: gate, gateId: no-markers }
  roleProfiles:
    - id: builder
      selection: { provider: anthropic, model: claude-sonnet-5, thinking: high, api: anthropic-messages }
      tools: [read, write, edit, bash]
      context:
        mode: estimated_guard
        estimator: lw-pi-final-json-bytes-v1
        proofId: null
        version: 2
        evidence: estimated
        workingWindowCeiling: 400000
        maxRequestBytes: 1000000
        serviceMargin: 32768
        toolReserve: 32768
        maxOutputTokens: 16384
      runtimeRef: runner
      providerCredentialRef: model-key
  resources: []
  runtimeProfiles:
    - id: runner
      dockerExecutable: /usr/bin/docker
      dockerSocket: /var/run/docker.sock
      identity:
        sdkIntegrity: pi-sdk-v1
        graphDigest: { algorithm: sha256, hex: <hash> }
        imageDigest: sha256:<hash>
        configDigest: { algorithm: sha256, hex: <hash> }
        profile: linux/arm64
  credentialBindings:
    - id: model-key
      consumer: provider
      destinationRef: anthropic
      environmentNames: [ANTHROPIC_API_KEY]
      template: ${ANTHROPIC_API_KEY}
    - id: gate-key
      consumer: gate
      destinationRef: gate
      environmentNames: [LOOPWRIGHT_GATE_SIGNING_SECRET]
      template: ${LOOPWRIGHT_GATE_SIGNING_SECRET}
    - id: publisher-key
      consumer: publisher
      destinationRef: publisher
      environmentNames: [LOOPWRIGHT_PUBLICATION_SIGNING_SECRET]
      template: ${LOOPWRIGHT_PUBLICATION_SIGNING_SECRET}
  environmentBindings:
    - { name: ANTHROPIC_API_KEY, classification: credential, paths: [/spec/credentials/0/template] }
    - {
        name: LOOPWRIGHT_GATE_SIGNING_SECRET,
        classification: credential,
        paths: [/spec/credentials/1/template],
      }
    - {
        name: LOOPWRIGHT_PUBLICATION_SIGNING_SECRET,
        classification: credential,
        paths: [/spec/credentials/2/template],
      }
  gateEndpoints:
    - id: gate
      url: https://gate.example.com/
      signingCredentialRef: gate-key
      authCredentialRef: null
      sendCandidate: true
      timeoutMs: 15000
      maxPollMs: 120000
      pollInitialMs: 500
      pollMaxMs: 5000
      jitter: 200
  publicationEndpoints:
    - id: publisher
      url: https://publisher.example.com/
      signingCredentialRef: publisher-key
      authCredentialRef: null
      timeoutMs: 60000
