// Prints results as they come: as lines of a table, and as JSON lines.
import { appendFileSync } from "node:fs";

/** A time, with the best peer's where there is one. */
export interface Result {
  readonly row: string;
  readonly n: number;
  readonly ms: number;
  /** The overrides that it ran with, where they differ within a table. */
  readonly tuning?: string | undefined;
  readonly peer?: string | undefined;
  readonly peerMs?: number | undefined;
  /** The least that `peerMs / ms` should be. */
  readonly target?: number | undefined;
  readonly kernels?: readonly { readonly name: string; readonly ms: number }[] | undefined;
}

const figure = (value: number | undefined): string => (value === undefined ? "-" : value.toPrecision(4));

/** A length, as a power of two where it is one. */
export const size = (length: number): string =>
  Number.isInteger(Math.log2(length)) ? `2^${Math.log2(length)}` : `${length}`;

/** Whether a result has a peer and a target, and falls short of it. */
export function isMiss({ ms, peerMs, target }: Partial<Result>): boolean {
  return ms !== undefined && peerMs !== undefined && target !== undefined && peerMs / ms < target;
}

function line(row: string, length: string, figures: readonly string[], peer: string): string {
  return `${row.padEnd(32)}${length.padStart(9)}${figures.map((cell) => cell.padStart(10)).join("")}  ${peer}`.trimEnd();
}

/** The benchmark's output. */
export class Report {
  /** How many of Upsweep's own rows failed. A peer's failure does not count. */
  failures = 0;
  readonly #jsonPath: string | undefined;
  #context: object = {};

  /** JSON lines are added to the file at `jsonPath`. With `-` they are printed in place of the tables. */
  constructor(jsonPath: string | undefined) {
    this.#jsonPath = jsonPath;
  }

  /** Starts a table. Each of its JSON lines repeats `context`. */
  section(context: Readonly<Record<string, string | undefined>>): void {
    this.#context = context;
    this.note(`\n== ${Object.values(context).filter(Boolean).join(" | ")}`);
    this.note(line("row", "n", ["ours ms", "peer ms", "ratio", "target"], "peer"));
  }

  /** Adds a line to the current table. */
  add(result: Result): void {
    const { row, n, ms, peer = "", peerMs, target, kernels = [] } = result;
    const ratio = peerMs === undefined ? undefined : peerMs / ms;
    const cells = [figure(ms), figure(peerMs), ratio?.toFixed(2) ?? "-", target?.toFixed(2) ?? "-"];
    this.note(line(row, size(n), cells, isMiss(result) ? `${peer} (below target)` : `${peer} ${result.tuning ?? ""}`));
    if (kernels.length > 0) this.note(`    ${kernels.map((each) => `${each.name} ${figure(each.ms)}`).join(", ")}`);
    this.#json({ ...result, ratio });
  }

  /** Runs `body`. If it fails, says so and lets the benchmark go on. */
  async attempt<Value>(
    subject: { readonly row: string; readonly n?: number; readonly peer?: string },
    body: () => Promise<Value>,
  ): Promise<Value | undefined> {
    try {
      return await body();
    } catch (cause) {
      const error = (cause instanceof Error ? cause.message : String(cause)).slice(0, 400);
      if (subject.peer === undefined) this.failures++;
      const length = subject.n === undefined ? "" : size(subject.n);
      this.note(line(subject.row, length, [], `${subject.peer ?? "Upsweep"} FAILED: ${error}`));
      this.#json({ ...subject, error });
      return undefined;
    }
  }

  /** Prints text that is no result. */
  note(text: string): void {
    if (this.#jsonPath !== "-") console.log(text);
  }

  #json(fields: object): void {
    const text = JSON.stringify({ ...this.#context, ...fields });
    if (this.#jsonPath === "-") console.log(text);
    else if (this.#jsonPath !== undefined) appendFileSync(this.#jsonPath, `${text}\n`);
  }
}
