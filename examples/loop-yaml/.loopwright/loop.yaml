name: parse-units
description: Finish the parsers for durations and sizes.

information:
  - { key: runtime, value: "Node.js, with ES modules and no dependencies" }

pre_execution:
  - { step: "Wrote the tests, and saw each fail for the right reason", done: true }

goals:
  - { name: durations, description: 'seconds() reads text such as "90s", "5m" and "2h".' }
  - { name: sizes, description: 'bytes() reads text such as "512B", "4KiB" and "3MiB".' }

validations:
  - target: durations
    name: duration-tests
    mode: objective
    statement: The tests of seconds() pass.
    detector: { type: script, command: node, args: [--test, test/seconds.test.mjs] }
  - target: sizes
    name: size-tests
    mode: objective
    statement: The tests of bytes() pass.
    detector: { type: script, command: node, args: [--test, test/bytes.test.mjs] }
  - target: overall
    name: general
    mode: subjective
    statement: Both parsers work for any number, and not only for those in the tests.
    detector: { type: judge, standard: "No input of a test appears in the source." }

stop_gates: { max_iterations: 4, max_wall_clock_seconds: 1200, max_cost_usd: 3 }

schedules:
  - { type: file_change, path: test/ }

constraints:
  global:
    forbidden_paths: [test/]
    forbidden_commands: [git push]

graph:
  nodes:
    - id: seconds
      role: builder
      instruction: Finish src/seconds.mjs, and touch no other file.
      goals: [durations]
      isolated: true
    - id: bytes
      role: builder
      instruction: Finish src/bytes.mjs, and touch no other file.
      goals: [sizes]
      isolated: true
    - id: review
      role: judge
      instruction: Read both parsers, and quote the lines that your verdict rests on.
      depends_on: [seconds, bytes]
      tier: strong

providers:
  providers:
    - { id: claude, kind: pi, provider: anthropic, model: claude-sonnet-5, tiers: [standard] }
    - { id: gpt, kind: pi, provider: openai, model: gpt-6-sol, tiers: [strong] }
