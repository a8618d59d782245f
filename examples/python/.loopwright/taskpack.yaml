apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata: { name: fix-tests }
spec:
  goal: Make the failing tests pass.
  scope: { writable: [src], protected: [tests] }
  # With dependencies, add this. The sandbox has ~/.local/bin first on its PATH.
  # setup: python3 -m venv ~/.local && ~/.local/bin/pip install -r requirements.txt
  skipIfPassing: true
  sandbox: { env: { PYTHONPATH: src } }
  verification:
    localChecks:
      - { id: tests, implementation: command.v1, parameters: { run: python3 -m unittest discover -s tests } }
  models:
    - { provider: anthropic, id: claude-sonnet-5 }
