import type { RRegex } from "rregex";

/** Rust's engine matches in linear time. It is loaded lazily, and `regex` is freed when `callback` returns. */
export async function runWithRustRegex<T>(pattern: string, callback: (regex: RRegex) => T): Promise<T> {
  const regex = new (await import("rregex")).RRegex(pattern);
  try {
    return callback(regex);
  } finally {
    regex.free();
  }
}
