// Runs conformance cases on a backend.
import { openDevice, type Backend, type Device } from "@upsweep/core";
import { tune } from "@upsweep/device-primitives";
import { isInTiers, type Case, type CaseSettings, type Tier } from "./case.ts";
import { conformanceCases } from "./cases.ts";
import { runAndTidy } from "./tidy.ts";

/** Opens the backend under test. It is called again after each failure, so that one cannot cause the next. */
export type OpenBackend = () => Backend | Promise<Backend>;

/** How one case went. */
export interface CaseResult {
  readonly name: string;
  readonly milliseconds: number;
  /** Absent if the case passed. */
  readonly error: Error | undefined;
}

/** Which cases to run, and how. */
export interface ConformanceOptions extends CaseSettings {
  /** Default `["full"]`. */
  readonly tiers?: readonly Tier[] | undefined;
  /** Keeps only the cases whose names match. */
  readonly filter?: RegExp | undefined;
  /** How long a case may wait for the device. Default two minutes. */
  readonly timeoutMilliseconds?: number | undefined;
  /** Called after each case. */
  readonly onResult?: ((result: CaseResult) => void) | undefined;
}

/** How a run went. */
export interface ConformanceReport {
  readonly passed: readonly CaseResult[];
  readonly failed: readonly CaseResult[];
}

/** The cases that the options choose. */
export function selectCases({ tiers = ["full"], filter, ...settings }: ConformanceOptions = {}): Case[] {
  return conformanceCases(settings).filter((one) => isInTiers(one, tiers) && one.name.search(filter ?? "") >= 0);
}

/** Runs cases one at a time on one device, for a test framework that wants a test for each. */
export class CaseRunner {
  readonly #openBackend: OpenBackend;
  #device: Device | undefined;

  constructor(openBackend: OpenBackend) {
    this.#openBackend = openBackend;
  }

  /** Rejects only if the backend cannot be opened. */
  async run(one: Case, timeoutMilliseconds = 120_000): Promise<CaseResult> {
    const device = (this.#device ??= openDevice(await this.#openBackend()));
    tune(device, {});
    const start = performance.now();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`No result after ${timeoutMilliseconds} ms.`)), timeoutMilliseconds);
    });
    const error = await Promise.race([runAndTidy(device, async () => one.run(device)), late]).then(
      () => undefined,
      (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown))),
    );
    clearTimeout(timer);
    if (error !== undefined) this.dispose();
    return { name: one.name, milliseconds: performance.now() - start, error };
  }

  /** Closes the device. */
  dispose(): void {
    this.#device?.dispose();
    this.#device = undefined;
  }
}

/** Checks a backend against serial references. A failed case is reported, not thrown. */
export async function runConformance(
  openBackend: OpenBackend,
  options: ConformanceOptions = {},
): Promise<ConformanceReport> {
  const runner = new CaseRunner(openBackend);
  const [passed, failed]: [CaseResult[], CaseResult[]] = [[], []];
  try {
    for (const one of selectCases(options)) {
      const result = await runner.run(one, options.timeoutMilliseconds);
      (result.error === undefined ? passed : failed).push(result);
      options.onResult?.(result);
    }
  } finally {
    runner.dispose();
  }
  return { passed, failed };
}
