# Build from the root of Loopwright's repository. The build context is dist/, so the image contains nothing else:
#   docker build --file examples/endpoint/Dockerfile --tag loopwright-endpoint dist
ARG BASE=node:26-slim
FROM ${BASE}

COPY . /opt/loopwright/
# A numeric uid, so that Kubernetes can check runAsNonRoot.
USER 1000:1000
EXPOSE 8787

HEALTHCHECK --interval=15s --timeout=10s --start-period=5s \
  CMD ["node", "-e", "require('node:http').get({ host: '127.0.0.1', port: 8787, path: '/healthz', agent: false }, (response) => process.exit(response.statusCode === 200 ? 0 : 1))"]

ENTRYPOINT ["node", "/opt/loopwright/cli.js", "serve", "--host", "0.0.0.0", "--port", "8787"]
CMD ["--config", "/etc/loopwright/endpoint.yaml"]
