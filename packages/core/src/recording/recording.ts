import type { Runtime } from "../runtime.ts";
import { Player } from "./player.ts";
import { Tape } from "./tape.ts";

/** Calls of primitives that can run any number of times, with no allocation or compilation. */
export class Recording<Result = unknown> implements Disposable {
  /** What the recorded function returned. Each replay fills the same arrays. */
  readonly result: Result;
  /** For backends. */
  readonly player: Player;

  /** Recordings come from `device.record`. */
  constructor(runtime: Runtime, body: () => Result) {
    const tape = new Tape(runtime);
    this.result = tape.capture("record", body);
    try {
      this.player = new Player(runtime, tape);
    } catch (error) {
      tape.disposeArrays();
      tape.release();
      throw error;
    }
    runtime.forgottenRecordings.register(this, this.player, this.player);
  }

  /** Queues the calls, on what their arrays, counts and uniforms hold now, and returns {@link result}. */
  replay(): Result {
    this.player.replay();
    return this.result;
  }

  /** Frees the scratch and the arrays that the recorded function made. Queued work and pending reads finish. */
  dispose(): void {
    this.player.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** See `Device.compile`. */
export async function compileAhead(runtime: Runtime, body: () => unknown): Promise<void> {
  const tape = new Tape(runtime);
  await runtime.programs.compileAhead(() => {
    tape.capture("compile", body);
    tape.disposeArrays();
    tape.release();
  });
  runtime.checkOpen();
}
