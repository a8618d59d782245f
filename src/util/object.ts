/** Returns a copy of `object` with only `keys`, in that order. Keys that `object` lacks are omitted. */
export function pickKeys<T extends object, K extends keyof T>(
  object: T,
  keys: readonly K[],
): Pick<T, NoInfer<K>> {
  return Object.fromEntries(keys.filter((key) => key in object).map((key) => [key, object[key]])) as Pick<
    T,
    K
  >;
}
