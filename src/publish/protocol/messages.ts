import { Type, type Static } from "typebox";
import { SYMLINK_MODE } from "../../core/candidate.ts";
import { REPOSITORY_PATTERN } from "../../util/git-refs.ts";
import {
  RequestIds,
  NO_ADDITIONAL_PROPERTIES,
  EpochMsSchema,
  IdSchema,
  ReasonSchema,
  Sha256Schema,
} from "./request.ts";

export const REQUEST_LIFETIME_MS = 5 * 60_000;
/** The maximum that a publisher accepts. The difference from REQUEST_LIFETIME_MS allows for clock skew. */
export const MAX_REQUEST_LIFETIME_MS = 15 * 60_000;
export const MAX_TITLE_LENGTH = 256;

const GitIdSchema = Type.String({ pattern: "^[0-9a-f]{40}$" });
const SingleLineSchema = Type.String({ pattern: "^\\P{Cc}+$", maxLength: MAX_TITLE_LENGTH });
const PullNumberSchema = Type.Integer({ minimum: 1 });
const PathSchema = Type.String({ maxLength: 4096 });

const FileChangeSchema = Type.Union([
  Type.Object(
    { path: PathSchema, mode: Type.Enum(["100644", "100755", SYMLINK_MODE]), contentBase64: Type.String() },
    NO_ADDITIONAL_PROPERTIES,
  ),
  Type.Object({ path: PathSchema, deleted: Type.Literal(true) }, NO_ADDITIONAL_PROPERTIES),
]);

/** The fields of a request that a receipt needs, even one that refuses the request. */
export const Envelope = Type.Object({
  ...RequestIds.properties,
  kind: Type.Enum(["publication_request", "publication_lookup"]),
  idempotencyKey: IdSchema,
});
export type Envelope = Static<typeof Envelope>;

const DestinationSchema = Type.Object({
  ...Envelope.properties,
  requestDigest: Sha256Schema,
  repository: Type.String({ pattern: REPOSITORY_PATTERN.source, maxLength: 256 }),
  task: Type.Optional(SingleLineSchema),
  targetBranch: SingleLineSchema,
  headBranch: SingleLineSchema,
});

/** Queries the outcome of one request. Has all its keys except `candidate` and `body`. */
export const RequestLookup = Type.Object(
  {
    ...DestinationSchema.properties,
    title: SingleLineSchema,
    baseRevision: Type.String(),
    sourceRevision: Type.String(),
    baseCommit: GitIdSchema,
    candidateDigest: Sha256Schema,
    expiresAtMs: EpochMsSchema,
    update: Type.Optional(
      Type.Object({ pullNumber: PullNumberSchema, expectedHead: GitIdSchema }, NO_ADDITIONAL_PROPERTIES),
    ),
    draft: Type.Optional(Type.Boolean()),
    labels: Type.Optional(Type.Array(SingleLineSchema, { maxItems: 32 })),
    reviewers: Type.Optional(Type.Array(SingleLineSchema, { maxItems: 32 })),
  },
  NO_ADDITIONAL_PROPERTIES,
);

export const PublicationRequest = Type.Object(
  {
    ...RequestLookup.properties,
    body: Type.String({ maxLength: 65_536 }),
    candidate: Type.Object(
      { tree: GitIdSchema, changes: Type.Array(FileChangeSchema, { minItems: 1 }) },
      NO_ADDITIONAL_PROPERTIES,
    ),
  },
  NO_ADDITIONAL_PROPERTIES,
);
export type PublicationRequest = Static<typeof PublicationRequest>;

export type RequestLookup = Static<typeof RequestLookup>;

/** Queries whether a run has published anything, when its requests are unknown. */
export const RunLookup = Type.Object(
  {
    ...DestinationSchema.properties,
    nonce: IdSchema,
    pullNumber: Type.Optional(PullNumberSchema),
    /** Queries instead whether a publication request for this destination would be refused. */
    preflight: Type.Optional(Type.Literal(true)),
  },
  NO_ADDITIONAL_PROPERTIES,
);
export type RunLookup = Static<typeof RunLookup>;

export const Receipt = Type.Object(
  {
    ...RequestIds.properties,
    kind: Type.Literal("publication_receipt"),
    idempotencyKey: IdSchema,
    candidateDigest: Type.Optional(Sha256Schema),
    /** Set by an endpoint that evaluated a preflight lookup. */
    preflight: Type.Optional(Type.Literal(true)),
    /** With `failed` and `pending`, it is unknown whether a pull request exists. */
    outcome: Type.Enum(["succeeded", "not_executed", "failed", "pending"]),
    externalUrl: Type.Union([Type.String({ pattern: "^https?://[!-~]+$", maxLength: 512 }), Type.Null()]),
    reason: ReasonSchema,
  },
  NO_ADDITIONAL_PROPERTIES,
);
export type Receipt = Static<typeof Receipt>;

export const GateVerdict = Type.Object(
  {
    ...RequestIds.properties,
    kind: Type.Literal("gate_verdict"),
    gateId: IdSchema,
    checkId: IdSchema,
    candidateDigest: Sha256Schema,
    status: Type.Enum(["approved", "denied", "expired", "pending"]),
    reason: ReasonSchema,
    expiresAtMs: EpochMsSchema,
  },
  NO_ADDITIONAL_PROPERTIES,
);
export type GateVerdict = Static<typeof GateVerdict>;
