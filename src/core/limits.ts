export const KIB = 1024;
export const MIB = 1024 * KIB;

export const LIMITS = {
  configBytes: MIB,
  configNesting: 64,
  configAliases: 100,
  configDiagnostics: 1000,
  interpolatedBytes: 16 * KIB,
  candidateFiles: 5000,
  candidateBytes: 64 * MIB,
  fileBytes: 32 * MIB,
  commandOutputBytes: 8 * MIB,
  receiptBytes: 64 * KIB,
} as const;

/** `setTimeout` fires immediately for a longer delay. */
export const MAX_TIMER_MS = 2 ** 31 - 1;
