type Method = (this: unknown, ...args: unknown[]) => unknown;

/** The argument of `ChildProcess.prototype.spawn`, which every asynchronous way to start a process calls. */
export interface SpawnOptions {
  file: string;
  args: string[];
  cwd?: string;
  envPairs: string[];
}

/** Calls `action`, and ignores its exception, since a fault in the hook must not change the command's result. */
export function runGuarded(action: () => void): void {
  try {
    action();
  } catch {
    // The report is then missing or incomplete.
  }
}

/**
 * Replaces the method `name` of `target`, if it exists, with `wrapper`. `callOriginal` passes on `args`, which
 * `wrapper` may modify.
 */
export function wrapMethod(
  target: object | undefined,
  name: string,
  wrapper: (receiver: never, args: never, callOriginal: () => unknown) => unknown,
): void {
  const original = target && (Reflect.get(target, name) as unknown);
  if (!target || typeof original !== "function") return;
  const method: Method = function (...args) {
    return wrapper(this as never, args as never, () => (original as Method).apply(this, args));
  };
  Reflect.set(target, name, method);
}

/** Calls `observer` before each call of the method `name` of `target`, and ignores its exceptions. */
export function observeMethod(
  target: object | undefined,
  name: string,
  observer: (receiver: never, args: never) => void,
): void {
  wrapMethod(target, name, (receiver, args, callOriginal) => {
    runGuarded(() => observer(receiver, args));
    return callOriginal();
  });
}
