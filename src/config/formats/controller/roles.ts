import type { McpServer, Role } from "../../../core/role.ts";
import { listItemsWithPointers } from "../../document/config-document.ts";
import type { Grants } from "../../load-request.ts";
import { TASK_POINTER, type ControllerDocument, type RegistryDocument } from "./documents.ts";
import { resolveProfileModel, clampRoleToModel } from "./model.ts";
import type { RoleProfile } from "./profile-schema.ts";

export interface BoundRole {
  role: Role;
  runtimeId: string;
}

/** Binds each role of the task to its profile. Reports and omits a role that cannot be bound. */
export async function bindRoles(
  controller: ControllerDocument,
  registry: RegistryDocument,
  { baseUrl }: Grants,
): Promise<BoundRole[]> {
  const { task, profiles } = controller.data.spec;
  const { roleProfiles } = registry.data.spec;
  const boundRoles: BoundRole[] = [];
  for (const [rolePointer, taskRole] of listItemsWithPointers(`${TASK_POINTER}/roles`, task.spec.roles)) {
    const bindingIndex = profiles.roles.findIndex(({ roleId }) => roleId === taskRole.id);
    const profile =
      bindingIndex < 0
        ? undefined
        : controller.resolveReference(
            `/spec/profiles/roles/${bindingIndex}/profileRef`,
            roleProfiles,
            "role profile of the registry",
          );
    if (!profile) continue;

    for (const key of ["provider", "model", "thinking"] as const) {
      if (taskRole[key] === profile.selection[key]) continue;
      controller.error(
        "CONFIG_REFERENCE",
        `${rolePointer}/${key}`,
        `The profile "${profile.id}" allows only "${profile.selection[key]}". Set \`${key}\` to that value.`,
      );
    }
    for (const [pointer, tool] of listItemsWithPointers(`${rolePointer}/tools`, taskRole.tools)) {
      if (!profile.tools.includes(tool))
        controller.error(
          "CONFIG_REFERENCE",
          pointer,
          `The profile "${profile.id}" does not allow the tool ${tool}. Remove the tool, or ask the operator to allow it.`,
        );
    }
    const {
      mode = "proven_bound",
      workingWindowCeiling,
      maxRequestBytes,
      serviceMargin,
      toolReserve,
    } = profile.context;
    const maxOutputTokens = task.spec.budgets.perCallOutputTokens;
    if (maxOutputTokens > profile.context.maxOutputTokens) {
      const message = `The profile "${profile.id}" allows ${profile.context.maxOutputTokens} output tokens per call. Lower perCallOutputTokens to that value or less.`;
      controller.error("CAPABILITY_UNSUPPORTED", `${TASK_POINTER}/budgets/perCallOutputTokens`, message);
    }

    const profilePointer = `/spec/roleProfiles/${roleProfiles.indexOf(profile)}`;
    const model = await resolveProfileModel(registry, profilePointer, profile, baseUrl);
    if (!model) continue;
    const context = {
      mode,
      workingWindowCeiling,
      maxRequestBytes,
      serviceMargin,
      toolReserve,
      maxOutputTokens,
    };
    const mcp = taskRole.tools.includes("mcp__workspace__read_file") ? compileMcpServer(profile) : null;
    const role = clampRoleToModel(registry, profilePointer, {
      id: taskRole.id,
      model,
      fallbacks: [],
      tools: taskRole.tools,
      context,
      mcp,
    });
    boundRoles.push({ role, runtimeId: profile.runtimeRef });
  }
  return boundRoles;
}

function compileMcpServer({ mcp }: RoleProfile): McpServer | null {
  if (!mcp) return null;
  const timeouts = {
    idleTimeoutMs: mcp.idleTimeoutSeconds * 1000,
    absoluteTimeoutMs: mcp.absoluteTimeoutSeconds * 1000,
  };
  if (!("transport" in mcp)) return { ...timeouts, transport: "local" };
  const { endpoint, approvedAddresses, credentialRef } = mcp;
  return { ...timeouts, transport: "http", endpoint, approvedAddresses, credentialRef };
}
