/** One line of the benchmark's output. */
export interface BenchmarkResult {
  measure: string;
  value: string;
  /** The target for `value`, and whether it is met. */
  target?: { text: string; isMet: boolean };
}

export function computeMedian(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export async function measureDurationMs(run: () => unknown): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

/** Returns the duration of `run` in milliseconds. Throws if `isSuccessful` rejects its result. */
export async function timeSuccessfulRun<Result extends { stdout: string; stderr: string }>(
  run: () => Promise<Result>,
  isSuccessful: (result: Result) => boolean,
): Promise<number> {
  const start = performance.now();
  const result = await run();
  const elapsedMs = performance.now() - start;
  if (isSuccessful(result)) return elapsedMs;
  throw new Error(
    `A benchmark run did not produce the expected result:\n${result.stdout.slice(-3000)}\n${result.stderr.slice(-3000)}`,
  );
}

export function generateArray<T>(length: number, createItem: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => createItem(index));
}

/** Returns each sampler's median over `rounds`. Samples are interleaved, so that load spikes affect all samplers equally. */
export async function measureInterleaved<Name extends string>(
  rounds: number,
  samplers: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<number>>(samplers);
  const samples = entries.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, [, sample]] of entries.entries()) samples[index]?.push(await sample());
  const medians = entries.map(([name], index) => [name, computeMedian(samples[index] ?? [])]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export function formatMilliseconds(value: number): string {
  return `${value.toLocaleString("en", { maximumFractionDigits: value < 20 ? 1 : 0 })} ms`;
}

export function formatRatio(ratio: number): string {
  return `${ratio.toFixed(1)}×`;
}

/** Returns a result whose target is `value <= maximum`. */
export function createBoundedResult(
  measure: string,
  value: number,
  maximum: number,
  formatValue: (value: number) => string,
): BenchmarkResult {
  return {
    measure,
    value: formatValue(value),
    target: { text: `at most ${formatValue(maximum)}`, isMet: value <= maximum },
  };
}
