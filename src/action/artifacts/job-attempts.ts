// A job attempt is one job's work on a run. Artifacts are immutable, so each job attempt uploads its own, numbered from 1.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { saveState } from "@actions/core";
import { UPLOAD_STATE_KEY, type Runner } from "../runner.ts";

export interface StoredRunLocation {
  runId: string;
  directory: string;
}

export interface JobAttempt {
  workflowRunId: number;
  attempt: number;
}

/** An artifact that the post step uploads. */
export interface PendingArtifactUpload {
  name: string;
  directory: string;
}

const JOB_ATTEMPTS_FILE = "shifts.json";

export function getArtifactName(runId: string, attemptNumber: number): string {
  return `loopwright-${runId}-${attemptNumber}`;
}

/** Returns an empty array if `directory` has no readable list of job attempts. */
export function readJobAttempts(directory: string): JobAttempt[] {
  try {
    return [...(JSON.parse(readFileSync(join(directory, JOB_ATTEMPTS_FILE), "utf8")) as JobAttempt[])];
  } catch {
    return [];
  }
}

/** Appends this job to `previousAttempts` in the run directory, and schedules the directory's upload. */
export function recordJobAttempt(
  { runId, directory }: StoredRunLocation,
  previousAttempts: JobAttempt[],
  { workflowRunId, attempt }: Runner,
): void {
  const attempts = [...previousAttempts, { workflowRunId, attempt }];
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, JOB_ATTEMPTS_FILE), `${JSON.stringify(attempts)}\n`);
  scheduleArtifactUpload({ name: getArtifactName(runId, attempts.length), directory });
}

export function scheduleArtifactUpload(upload: PendingArtifactUpload): void {
  saveState(UPLOAD_STATE_KEY, JSON.stringify(upload));
}
