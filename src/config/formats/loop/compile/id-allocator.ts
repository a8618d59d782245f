/** Allocates ids that are safe as file names, and unique even on a case-insensitive file system. */
export class IdAllocator {
  readonly #fallback: string;
  readonly #usedIds: Set<string>;
  readonly #idsByName = new Map<string, string>();
  #suffix = 1;

  constructor(fallback: string, reserved: readonly string[] = []) {
    this.#fallback = fallback;
    this.#usedIds = new Set(reserved);
  }

  /** Returns the same id for every call with the same `name`. */
  getId(name: string): string {
    const id = this.#idsByName.get(name) ?? this.allocateId(name);
    this.#idsByName.set(name, id);
    return id;
  }

  allocateId(name: string): string {
    const unaccented = name.normalize("NFKD").replace(/\p{M}/gu, "");
    const base =
      unaccented
        .replace(/[^\w.-]+|\.{2,}/g, "-")
        .slice(0, 64)
        .replace(/^[.-]+|[.-]+$/g, "") || this.#fallback;
    let id = base;
    while (this.#usedIds.has(id.toLowerCase())) id = `${base}-${++this.#suffix}`;
    this.#usedIds.add(id.toLowerCase());
    return id;
  }
}
