name: Loopwright
description: Lets a coding agent change a repository unattended, and opens a pull request only for a verified tree.
branding: { icon: repeat, color: green }

inputs:
  mode:
    description: "`auto`, `run`, `check`, `plan`, `resume`, `reconcile` or `forward`. `auto` reviews a pull request, handles a command or an issue's label, starts no run for other events that anyone can trigger, and otherwise runs the task."
    default: auto
  config:
    description: >-
      The path of the Taskpack, loop file or ControllerConfig. The default is `.loopwright/taskpack.yaml` or else
      `.loopwright/loop.*` or the only task, and with a registry `.loopwright/controller.yaml`. A task with `triggers.issue`
      is the default only on issues, if there is another. Without this input, `mode: plan` uses every
      Taskpack and loop.
  registry:
    description: For managed mode, the contents of the TrustedRegistry, from a secret. Base64 is recommended; gzip and plain YAML work too.
  registry-path:
    description: The path of the TrustedRegistry on the runner, outside the workspace. Use this or `registry`.
  registry-sha256:
    description: The registry's SHA-256, as `loopwright pin` prints it, or a comma-separated list of several.
  github-token:
    description: >-
      Fetches the repository (`contents: read`). Unless an App is given, this token also posts the report
      (`pull-requests: write`) and publishes a Taskpack's change (`contents: write`).
    default: ${{ github.token }}
  app-id:
    description: The id of a GitHub App to publish and comment as. CI starts automatically on an App's pull requests, but needs approval on those of the workflow's own token.
  app-private-key:
    description: The GitHub App's private key, from a secret.
  publisher-url:
    description: The URL of a signed endpoint to publish through, outside managed mode. Set `LOOPWRIGHT_PUBLICATION_SIGNING_SECRET` in `env`.
  publish:
    description: With `false`, a verified change is saved as a patch and not published.
    default: "true"
  dry-run:
    description: With `true`, the plan is shown and nothing runs.
    default: "false"
  verify:
    description: >-
      Which pull requests must pass a task's scope and local checks. By default, those that Loopwright opened. With
      `true`, all others too, using the target branch's version of `config`. With `false`, none.
  base-url:
    description: Sends model calls to this URL instead of the provider's.
  allow-network:
    description: >-
      With `true`, `setup` runs again with network when the agent changes dependencies, a Taskpack may set
      `networkMode: bridge`, and a loop's command providers have network.
    default: "false"
  allow-env:
    description: >-
      A comma-separated list of additional environment variables that a config may use. `NAME=provider` allows `NAME` as
      that provider's API key. A bare `NAME` is allowed as the API key for `base-url`, and is passed to the container of
      a loop's command provider that requires it.
  setup-env:
    description: Names of environment variables, such as a package token, to pass to the base commit's `setup` and to no other container.
  mounts:
    description: Directories of the runner to mount read-only in containers, one per line.
  run-id:
    description: >-
      Names the run and its branch. The default is derived from the workflow run and the config. To resume or reconcile
      the run of another workflow run, give its id; the job then needs `actions: read`.
  task:
    description: The name of a Taskpack or loop, instead of `config`. `workflow_dispatch` inputs named `task`, `guidance` and `dry-run` are read automatically.
  guidance:
    description: Extra prompt text for the agent, for this run only. It changes no scope, tool, check or budget.
  approve:
    description: "With `mode: resume`, the digest of the change to approve and publish."
  receipt:
    description: "With `mode: reconcile`, the endpoint's signed response as JSON. Without this input, the endpoint is queried."
  wait:
    description: With `true`, `resume` and `reconcile` poll until it is known whether a pull request was opened, which can take 7 minutes.
    default: "false"

outputs:
  status:
    description: "`completed`, `no_change`, `blocked`, `failed`, `exhausted`, `expired`, `cancelled` or `reconcile_required`."
  pr-url:
    description: The URL of the pull request, if one was opened.
  run-id:
    description: The run's id.
  run-dir:
    description: The directory with the journal, result, report, transcripts and patch. The post step uploads it as an artifact.
  total-tokens:
    description: The number of tokens that the run used.
  cost-usd:
    description: The cost of the run in US dollars. Empty if a model has no known price.
  widens-authority:
    description: On a pull request, `true` if the change widens an agent's permissions, or if that could not be determined.
  approval-digest:
    description: The digest of the change or command that awaits approval, to pass to the input `approve`.
  goals:
    description: The goals of a loop that are met on its final tree, as a JSON array.
  matrix:
    description: "With `mode: plan`, a job matrix with the `name` and `config` of each task that this event runs. Empty if there is none."

runs:
  using: node24
  main: dist/action.js
  post: dist/post.js
