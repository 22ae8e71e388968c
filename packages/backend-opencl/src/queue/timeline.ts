// Follows the queue without blocking: retires commands as they end, and holds back those that cannot start yet.
import { asUpsweepError, type UpsweepError } from "@upsweep/core";
import type { Handle, OpenCl } from "../driver/binding.ts";
import { describeStatus, deviceLost } from "../driver/errors.ts";

const EVENT_COMMAND_EXECUTION_STATUS = 0x11d3;
/** How long to poll between turns of the event loop before waking a thread, which costs small work too much. */
const POLL_MILLISECONDS = 0.5;

/** Enqueues as much of a piece of work as it can, and says whether that was all. It is called until it was. */
export type Step = () => boolean;

/** A command that the driver has. */
export interface Running {
  readonly event: Handle;
  readonly done: () => void;
  /** Present if a promise depends on the command, which then keeps the process alive. */
  readonly reject?: (error: UpsweepError) => void;
}

interface Held {
  readonly step: Step;
  readonly resolve: () => void;
  readonly reject: (error: UpsweepError) => void;
}

/** The unfinished work of one queue, oldest first. */
export class Timeline {
  readonly #cl: OpenCl;
  readonly #running: Running[] = [];
  readonly #held: Held[] = [];
  readonly #status = new Int32Array(1);
  #awaited = 0;
  #watching = false;
  #holds = true;
  #lost: UpsweepError | undefined;

  constructor(cl: OpenCl) {
    this.#cl = cl;
  }

  /** Runs `step` unless earlier work is held back, and says whether it is done. If not, {@link hold} it. */
  attempt(step: Step): boolean {
    if (this.#held.length > 0) this.#advance();
    if (this.#holds) return this.#held.length === 0 && this.#run(step);
    return this.#run(() => {
      while (!step()) this.retire(true);
      return true;
    });
  }

  /** From now on work waits for room and is never held back, so that others' commands cannot overtake it. */
  stopHolding(): void {
    this.#holds = false;
    this.enqueueHeld();
  }

  /** Blocks until the driver has all the work that is held back. */
  enqueueHeld(): void {
    while (this.#held.length > 0) this.#advance(true);
  }

  /** Runs `step` after the work that is already held, as commands retire. Resolves once it is all enqueued. */
  async hold(step: Step): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#held.push({ step, resolve, reject });
      void this.#watch();
    });
  }

  /** Runs `step` in its turn. */
  async schedule(step: Step): Promise<void> {
    if (!this.attempt(step)) await this.hold(step);
  }

  /** Takes over the event of the command that was enqueued last. */
  track(command: Running): void {
    this.#running.push(command);
    if (command.reject === undefined) return;
    this.#awaited++;
    void this.#watch();
  }

  /** Retires the commands that have ended, after waiting for the oldest if `block`. Throws if one failed. */
  retire(block = false): number {
    let count = 0;
    try {
      for (const command of this.#running) {
        if (!(block && count === 0) && !this.#hasEnded(command.event)) break;
        // Only a wait makes a command's effects visible to the host.
        checkEvent(this.#cl.waitForEvent(command.event));
        command.done();
        this.#forget(command);
        count++;
      }
    } finally {
      this.#running.splice(0, count);
    }
    return count;
  }

  #hasEnded(event: Handle): boolean {
    checkEvent(this.#cl.getEventInfo(event, EVENT_COMMAND_EXECUTION_STATUS, 4, this.#status, null));
    const status = this.#status[0] ?? 0;
    checkEvent(status);
    return status === 0;
  }

  #forget({ event, reject }: Running): void {
    this.#cl.releaseEvent(event);
    if (reject !== undefined) this.#awaited--;
  }

  #run(step: Step): boolean {
    if (this.#lost !== undefined) throw this.#lost;
    try {
      return step();
    } catch (cause) {
      const error = asUpsweepError(cause, "device-lost");
      if (error.code === "device-lost") this.#lose(error);
      throw error;
    }
  }

  /** Says whether any command retired. */
  #advance(block = false): boolean {
    let retired = 0;
    try {
      retired = this.retire(block);
    } catch (error) {
      this.#lose(error);
    }
    let settled = 0;
    for (const { step, resolve, reject } of this.#held) {
      try {
        if (!this.#run(step)) break;
        resolve();
      } catch (error) {
        reject(asUpsweepError(error, "device-lost"));
      }
      settled++;
    }
    this.#held.splice(0, settled);
    return retired > 0;
  }

  /** One loop serves every promise, so the queue never takes more than one of libuv's threads. */
  async #watch(): Promise<void> {
    if (this.#watching) return;
    this.#watching = true;
    let lastProgress = performance.now();
    while (this.#awaited > 0 || this.#held.length > 0) {
      const [oldest] = this.#running;
      if (oldest === undefined || performance.now() - lastProgress < POLL_MILLISECONDS) await new Promise(setImmediate);
      else await this.#sleepUntil(oldest.event);
      if (this.#advance()) lastProgress = performance.now();
    }
    this.#watching = false;
  }

  async #sleepUntil(event: Handle): Promise<void> {
    // A call on this thread may retire the event meanwhile.
    this.#cl.retainEvent(event);
    try {
      checkEvent(await this.#cl.waitForEventOffThread(event));
    } catch (error) {
      this.#lose(error);
    }
    this.#cl.releaseEvent(event);
  }

  /** After a failed command no buffer can be trusted, so everything fails from here on. */
  #lose(cause: unknown): void {
    const error = (this.#lost ??= asUpsweepError(cause, "device-lost"));
    for (const { reject } of this.#held.splice(0)) reject(error);
    for (const command of this.#running.splice(0)) {
      this.#forget(command);
      command.reject?.(error);
    }
  }
}

function checkEvent(status: number): void {
  if (status < 0) throw deviceLost(`queued work ended with ${describeStatus(status)}`);
}
