import {
  applyPermissionRules,
  createGrantEntry,
  createSettingRule,
  createSignedEndpointRules,
} from "../../core/permission-entries.ts";
import type { Gate, SignedEndpoint } from "../../core/plan.ts";
import { pickKeys } from "../../util/object.ts";
import { createKindRule, type CheckDefinition } from "../definition.ts";

/** Polls an external service for a signed verdict. */
interface GateCheck extends Gate {
  kind: "gate";
  endpoint: GateEndpoint;
}

interface GateEndpoint extends SignedEndpoint {
  maxPollMs: number;
  pollInitialMs: number;
  pollMaxMs: number;
  jitterMs: number;
  sendCandidate: boolean;
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    gate: GateCheck;
  }
}

export const GATE_CHECK: CheckDefinition<GateCheck> = {
  fromParameters: null,
  evidence: "external_service",
  requires: "service",
  guardsCommands: false,
  readsDependencies: false,
  listCommands: () => [],
  getTimeoutMs: () => null,
  getGate: (check) => check,
  describeForPrompt: ({ gateId }) => `the external gate ${gateId} approves`,
  describeForPlan: ({ gateId }) => `gate ${gateId}`,
  buildPermissionEntries(check, owner) {
    const settingRule = createSettingRule(owner);
    return applyPermissionRules(check, {
      kind: createKindRule(owner),
      gateId: settingRule,
      endpoint: (endpoint) =>
        applyPermissionRules(endpoint, {
          ...createSignedEndpointRules(owner),
          sendCandidate: (isSent) =>
            createGrantEntry("Recipient of the changed files", [isSent && endpoint.id]),
          maxPollMs: settingRule,
          pollInitialMs: settingRule,
          pollMaxMs: settingRule,
          jitterMs: settingRule,
        }),
    });
  },
  toJson: ({ kind, gateId, endpoint }) => ({
    kind,
    gateId,
    endpoint: pickKeys(endpoint, [
      "id",
      "url",
      "signingCredentialRef",
      "authCredentialRef",
      "timeoutMs",
      "maxPollMs",
      "pollInitialMs",
      "pollMaxMs",
      "jitterMs",
      "sendCandidate",
    ]),
  }),
  // Excludes the URL and the timeouts, so that a run can be resumed after the endpoint has moved.
  getDigestInput: ({ gateId, endpoint }) => [gateId, endpoint.id],
  prepare: null,
  run: async (check, context) => (await import("../gate/run.ts")).checkGate(check, context),
};
