import { DEFAULT_COMMAND_TIMEOUT_SECONDS } from "../resolve/command-step.ts";
import { defineArray, defineInteger, defineOptional, defineString } from "./fields.ts";

// The fields of a command step, which Taskpacks and registries share.

export const CommandLines = defineArray(defineString(), 1, 32);

export const CommandTimeout = defineOptional(
  defineInteger(1, 21_600),
  "The timeout of each shell line, in seconds. The line fails when it expires.",
  DEFAULT_COMMAND_TIMEOUT_SECONDS,
);
