import { Type, type Static, type TOptional, type TUnsafe } from "typebox";
import {
  defineObject,
  addDescription,
  defineKindFields,
  Identifier,
  defineInteger,
  defineArray,
  defineOptional,
  defineUniqueArray,
  defineString,
  VariableName,
} from "../../schema/fields.ts";

export const DEFAULT_HEAD_PREFIX = "loopwright/";

/** Large enough for the largest Candidate in base64, with its paths. */
export const MAX_REQUEST_MIB = 100;

export const DEFAULT_ENDPOINT_LIMITS = {
  requestMiB: MAX_REQUEST_MIB,
  activeMiB: 128,
  spoolMiB: 1024,
  connections: 1024,
  concurrency: 8,
  queue: 64,
  queueSeconds: 10,
  uploadSeconds: 120,
  workSeconds: 360,
  shutdownSeconds: 25,
};
export type EndpointLimits = typeof DEFAULT_ENDPOINT_LIMITS;

function defineLimit(
  name: keyof EndpointLimits,
  minimum: number,
  maximum: number,
  description: string,
): TOptional<TUnsafe<number>> {
  return defineOptional(defineInteger(minimum, maximum), description, DEFAULT_ENDPOINT_LIMITS[name]);
}

const SecretSource = defineObject(
  {
    env: defineOptional(VariableName, "The environment variable that contains the secret."),
    file: defineOptional(
      defineString(4096),
      "The file that contains the secret, relative to this file's directory.",
    ),
  },
  "The source of the secret, as `{ env: NAME }` or `{ file: PATH }`. Never write the secret itself here.",
);
export type SecretSource = Static<typeof SecretSource>;

const SigningKey = defineObject({
  name: addDescription(Identifier, "The key's name in logs and error responses."),
  secrets: addDescription(
    defineArray(SecretSource, 1, 2),
    "The signing secret, as `[{ env: NAME }]` or `[{ file: PATH }]`. List two during key rotation.",
  ),
  bearerToken: defineOptional(
    SecretSource,
    "A bearer token that requests must also send, as `{ env: NAME }` or `{ file: PATH }`. Never write the token itself here.",
  ),
  repositories: addDescription(
    defineArray(defineString(256), 1, 4096),
    "The repositories that the key may write to, as `[owner/name]`.",
  ),
  targetBranches: defineOptional(
    defineUniqueArray(defineString(256), 1),
    "The base branches that the key may open pull requests against. Defaults to all branches.",
  ),
  headBranchPrefixes: defineOptional(
    defineUniqueArray(defineString(256), 1),
    "The allowed prefixes of head branch names.",
    [DEFAULT_HEAD_PREFIX],
  ),
  protected: defineOptional(
    defineArray(defineString(1024)),
    "Globs of the paths that the key may not change.",
  ),
  allowWorkflows: defineOptional(Type.Boolean(), "Whether the key may change .github/workflows.", false),
  allowOtherBranches: defineOptional(
    Type.Boolean(),
    "Whether the key may add a revision to a pull request whose branch is outside its prefixes.",
    false,
  ),
});

export const EndpointConfig = defineObject(
  {
    ...defineKindFields("EndpointConfig"),
    // A request does not identify its signing key, so each secret costs one pass over the request body.
    keys: addDescription(defineArray(SigningKey, 1, 32), "The signing keys, each with its permissions."),
    limits: defineOptional(
      defineObject({
        requestMiB: defineLimit("requestMiB", 1, MAX_REQUEST_MIB, "The maximum size of one request, in MiB."),
        activeMiB: defineLimit(
          "activeMiB",
          1,
          4096,
          "The maximum total size of the requests in progress, in MiB. This bounds memory use.",
        ),
        spoolMiB: defineLimit(
          "spoolMiB",
          1,
          1_048_576,
          "The maximum total size of the requests spooled to disk, in MiB.",
        ),
        connections: defineLimit(
          "connections",
          1,
          65_536,
          "The maximum number of open connections. At the limit, a new connection evicts an unauthenticated one.",
        ),
        concurrency: defineLimit("concurrency", 1, 256, "The maximum number of requests in progress."),
        queue: defineLimit("queue", 0, 65_536, "The maximum number of queued requests."),
        queueSeconds: defineLimit(
          "queueSeconds",
          1,
          300,
          "The timeout for a request in the queue, in seconds.",
        ),
        uploadSeconds: defineLimit(
          "uploadSeconds",
          1,
          900,
          "The timeout for receiving a request, in seconds.",
        ),
        workSeconds: defineLimit("workSeconds", 1, 3600, "The timeout for processing a request, in seconds."),
        shutdownSeconds: defineLimit(
          "shutdownSeconds",
          0,
          3600,
          "The graceful shutdown timeout after a stop signal, in seconds.",
        ),
      }),
      "The resource limits and timeouts of one replica.",
    ),
  },
  "The keys and limits of `loopwright serve`.",
);
export type EndpointConfig = Static<typeof EndpointConfig>;
