// Moves bytes through the staging ring a piece at a time, so the host's copies overlap the device's.
import type { Verdict } from "@upsweep/core";
import type { Handle, OpenCl } from "../driver/binding.ts";
import { check, outOfMemory } from "../driver/errors.ts";
import type { CommandQueue } from "./command-queue.ts";
import { STAGING_BYTES, type Span, type Staging } from "./staging.ts";
import type { Running, Timeline } from "./timeline.ts";

const PIECE_BYTES = STAGING_BYTES / 8;

/** The reads and writes of one queue. The driver never holds a pointer to JavaScript's memory. */
export class Transfers {
  readonly #cl: OpenCl;
  readonly #queue: CommandQueue;
  readonly #timeline: Timeline;
  readonly #staging: Staging;

  constructor(cl: OpenCl, queue: CommandQueue, timeline: Timeline, staging: Staging) {
    this.#cl = cl;
    this.#queue = queue;
    this.#timeline = timeline;
    this.#staging = staging;
  }

  /** Copies `data` before it returns: into the ring, or to the heap what does not fit behind earlier work. */
  write(buffer: Handle, byteOffset: number, data: Uint8Array): Verdict {
    let rest = data;
    let offset = byteOffset;
    let arrived = false;
    const step = (mayBlock: boolean): boolean => {
      while (rest.length > 0) {
        this.#timeline.retire();
        const span = this.#staging.find(Math.min(rest.length, PIECE_BYTES));
        if (span === undefined) {
          // Once a piece has arrived only our own are ahead, and waiting for one is quicker than a copy to the heap.
          if (!mayBlock || !arrived) return false;
          this.#timeline.retire(true);
          continue;
        }
        span.bytes.set(rest.subarray(0, span.bytes.length));
        this.#enqueue("Write", buffer, offset, span, { done: () => (arrived = true) });
        offset += span.bytes.length;
        rest = rest.subarray(span.bytes.length);
        // Held work runs between turns of the event loop, and must not fill one with a whole upload.
        if (!mayBlock && (offset - byteOffset) % STAGING_BYTES === 0) break;
      }
      return rest.length === 0;
    };
    if (this.#timeline.attempt(() => step(true))) return undefined;
    const copy = allocateOnHost(rest.length);
    copy.set(rest);
    rest = copy;
    return this.#timeline.hold(() => step(false));
  }

  /** Later work is held back until the last piece is enqueued, so it cannot change what is read. */
  async read(buffer: Handle, byteOffset: number, bytes: number): Promise<ArrayBuffer> {
    const result = allocateOnHost(bytes);
    return new Promise((resolve, reject) => {
      let requested = 0;
      const step = (): boolean => {
        while (requested < bytes) {
          const span = this.#staging.find(Math.min(bytes - requested, PIECE_BYTES));
          if (span === undefined) return false;
          const begin = requested;
          const done = (): void => {
            result.set(span.bytes, begin);
            if (begin + span.bytes.length === bytes) resolve(result.buffer);
          };
          this.#enqueue("Read", buffer, byteOffset + begin, span, { done, reject });
          requested += span.bytes.length;
        }
        return true;
      };
      this.#timeline.schedule(step).catch(reject);
    });
  }

  #enqueue(
    direction: "Read" | "Write",
    buffer: Handle,
    offset: number,
    span: Span,
    then: Omit<Running, "event">,
  ): void {
    const queue = this.#queue;
    const enqueue = direction === "Read" ? this.#cl.enqueueReadBuffer : this.#cl.enqueueWriteBuffer;
    check(
      `clEnqueue${direction}Buffer`,
      enqueue(queue.handle, buffer, 0, offset, span.bytes.length, span.address, 0, null, queue.eventSlot),
    );
    this.#staging.take(span);
    const done = (): void => {
      then.done();
      this.#staging.giveBack(span);
    };
    this.#timeline.track({ ...then, event: queue.lastEvent, done });
    queue.flush();
  }
}

function allocateOnHost(bytes: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(bytes);
  } catch {
    throw outOfMemory(`JavaScript could not allocate ${bytes} bytes for a transfer`);
  }
}
