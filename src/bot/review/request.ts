import type { RunRequest } from "../../engine/context.ts";
import type { RemoteSourceOptions } from "../../workspace/sources/remote.ts";
import type { ChangeUnderReview } from "./change-under-review.ts";
import type { OperatorSettings } from "./config-reader.ts";
import type { VerifyMode } from "./verification-task.ts";

export interface ReviewRequest extends Pick<RunRequest, "host" | "progress" | "runRoot" | "logUrl"> {
  change: ChangeUnderReview;
  operator: OperatorSettings;
  /** `remote.token` is used only for reading. */
  remote: Omit<RemoteSourceOptions, "head">;
  apiUrl: string;
  verify: VerifyMode;
}
