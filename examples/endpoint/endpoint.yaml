# yaml-language-server: $schema=../../schemas/endpoint-config.schema.json
apiVersion: loopwright.dev/v1alpha1
kind: EndpointConfig

keys:
  - name: app
    secrets:
      - file: secrets/app # relative to this file's directory
    repositories: [acme/app]
    targetBranches: [main]
    protected: [deploy, "**/*.pem"]

  - name: platform
    secrets: # two secrets, during a rotation
      - env: PLATFORM_SECRET
      - env: PLATFORM_OLD_SECRET
    bearerToken: { env: PLATFORM_BEARER_TOKEN }
    repositories: [acme/charts, acme/infra]
    headBranchPrefixes: [loopwright/, sync/]

limits:
  concurrency: 4
