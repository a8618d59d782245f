import { join } from "node:path";
import type { ScriptedReply } from "../../test/helpers/model-streams.ts";
import { call, edit, read } from "../../test/helpers/model.ts";

export const ANSWER_PATH = "src/answer";
const DUMMY_API_KEY = "dummy";

/** The settings that point a peer at the scripted model, and the tool calls that the model replies with. */
interface PeerSetup {
  env: Record<string, string>;
  /** Files in the otherwise empty HOME, for settings that have no environment variable. */
  home?: Record<string, string>;
  read: ScriptedReply;
  /** A substring of the next request's JSON if the read succeeded. */
  readResult: string;
  edit: ScriptedReply;
}

export interface PeerProduct {
  title: string;
  package: string;
  version: string;
  bin: string;
  /** The arguments before the prompt, for each mode of the peer. */
  modes: { label?: string; args: string[] }[];
  createSetup(modelUrl: string, repository: string): PeerSetup;
}

const CLAUDE_ARGS = ["--permission-mode", "acceptEdits", "--print"];
const PATCH = `*** Begin Patch\n*** Update File: ${ANSWER_PATH}\n@@\n-0\n+42\n*** End Patch`;

/** With its default model, Codex exposes tools only inside a script. */
const createCodexScriptReply = (expression: string): ScriptedReply => ({
  calls: [{ name: "exec", args: `text(${expression})` }],
});

export const PEER_PRODUCTS: PeerProduct[] = [
  {
    title: "Claude Code",
    package: "@anthropic-ai/claude-code",
    version: "2.1.358",
    bin: "claude",
    modes: [{ args: CLAUDE_ARGS }, { label: "--bare", args: ["--bare", ...CLAUDE_ARGS] }],
    createSetup: (modelUrl, repository) => ({
      env: {
        ANTHROPIC_BASE_URL: modelUrl,
        ANTHROPIC_API_KEY: DUMMY_API_KEY,
        // Disables telemetry, error reports and updates.
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      },
      read: call("Read", { file_path: join(repository, ANSWER_PATH) }),
      readResult: String.raw`"1\t0\n`,
      edit: call("Edit", { file_path: join(repository, ANSWER_PATH), old_string: "0", new_string: "42" }),
    }),
  },
  {
    title: "Codex",
    package: "@openai/codex",
    version: "0.177.4",
    bin: "codex",
    modes: [{ args: ["exec", "--strict-config", "--sandbox", "workspace-write"] }],
    createSetup: (modelUrl) => ({
      env: { OPENAI_API_KEY: DUMMY_API_KEY },
      home: {
        ".codex/config.toml": `
          model_provider = "scripted"
          model_providers.scripted = { name = "Scripted", base_url = "${modelUrl}/v1", env_key = "OPENAI_API_KEY" }
          analytics.enabled = false
          check_for_update_on_startup = false`,
      },
      read: createCodexScriptReply(`(await tools.exec_command({ cmd: "cat ${ANSWER_PATH}" })).output`),
      readResult: String.raw`"0\n"`,
      edit: createCodexScriptReply(`await tools.apply_patch(${JSON.stringify(PATCH)})`),
    }),
  },
  {
    title: "Pi CLI",
    package: "@earendil-works/pi-coding-agent",
    version: "1.12.0",
    bin: "pi",
    modes: [{ args: ["--print"] }],
    createSetup: (modelUrl) => ({
      env: { ANTHROPIC_API_KEY: DUMMY_API_KEY, PI_OFFLINE: "1", PI_TELEMETRY: "0" },
      home: { ".pi/agent/models.json": JSON.stringify({ providers: { anthropic: { baseUrl: modelUrl } } }) },
      read: read(ANSWER_PATH),
      readResult: String.raw`"0\n"`,
      edit: edit(ANSWER_PATH, "0", "42"),
    }),
  },
];
