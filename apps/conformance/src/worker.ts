// Runs cases in a child process, so that the parent outlives a driver that hangs or crashes.
import { fork, type ChildProcess } from "node:child_process";
import { itemAt } from "@upsweep/core";
import { CaseRunner, selectCases, type CaseSettings } from "@upsweep/testing";
import { TIERS } from "./options.ts";
import { TARGETS } from "./targets.ts";

/** One case on one of the `TARGETS`. */
export interface Task {
  readonly target: number;
  readonly name: string;
}

/** How a task went. */
export interface Outcome {
  readonly milliseconds: number;
  readonly failure?: string | undefined;
}

/** The child's side: answers each task with its outcome, until the parent leaves. */
export function serveTasks(timeoutMilliseconds: number, settings: CaseSettings): void {
  const cases = selectCases({ ...settings, tiers: TIERS });
  const runners = TARGETS.map(({ open }) => new CaseRunner(open));
  const answer = async ({ target, name }: Task): Promise<void> => {
    for (const runner of runners.slice(0, target)) runner.dispose();
    const named = cases.filter((one) => one.name === name);
    const { milliseconds, error } = await itemAt(runners, target).run(itemAt(named, 0), timeoutMilliseconds);
    process.send?.({ milliseconds, failure: error?.stack?.split("\n").slice(0, 8).join("\n") } satisfies Outcome);
  };
  process.on("message", (task: Task) => void answer(task));
  process.on("disconnect", () => process.exit());
}

/** The parent's side. It replaces a child that dies or is late. */
export class Worker {
  readonly #timeoutMilliseconds: number;
  #child: ChildProcess | undefined;

  constructor(timeoutMilliseconds: number) {
    this.#timeoutMilliseconds = timeoutMilliseconds;
  }

  async run(task: Task): Promise<Outcome> {
    const child = (this.#child ??= fork(itemAt(process.argv, 1), [...process.argv.slice(2), "--worker"]));
    const start = performance.now();
    let timer: NodeJS.Timeout | undefined;
    const outcome = await new Promise<Outcome>((resolve) => {
      const fail = (failure: string): void => {
        this.stop();
        resolve({ milliseconds: performance.now() - start, failure });
      };
      timer = setTimeout(fail, this.#timeoutMilliseconds, `No result after ${this.#timeoutMilliseconds} ms.`);
      child.once("exit", (code, signal) => fail(`The process ended with ${signal ?? code}.`));
      child.once("message", (answer: Outcome) => resolve(answer));
      child.send(task, (error) => error && fail(error.message));
    });
    clearTimeout(timer);
    child.removeAllListeners("exit");
    return outcome;
  }

  stop(): void {
    this.#child?.removeAllListeners("exit").kill("SIGKILL");
    this.#child = undefined;
  }
}
