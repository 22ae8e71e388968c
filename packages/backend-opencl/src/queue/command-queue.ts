// The driver's queue. Timed dispatches go to a second one, chained to the first, so nothing else pays for profiling.
import { itemAt } from "@upsweep/core";
import type { Handle, OpenCl } from "../driver/binding.ts";
import { check } from "../driver/errors.ts";

const QUEUE_PROFILING_ENABLE = 2;

/** The queues that have not been released. */
const open = new Set<CommandQueue>();

/** Drivers can crash if the process tears them down while their threads still work. */
function finishAll(): void {
  for (const queue of open) queue.finishBlocking();
}

/** One in-order queue. */
export class CommandQueue {
  /** Where the next command goes. */
  handle: Handle;
  /** Pass it to an enqueue call to get the command's event from {@link lastEvent}. */
  readonly eventSlot = new BigUint64Array(1);
  readonly #cl: OpenCl;
  readonly #create: (properties: number) => Handle;
  readonly #plain: Handle;
  #profiled: Handle | undefined;

  /** With `borrowed`, commands go to that queue of the application's. */
  constructor(cl: OpenCl, context: Handle, device: Handle, borrowed?: Handle) {
    this.#cl = cl;
    this.#create = (properties) => cl.createCommandQueue(context, device, properties);
    if (borrowed !== undefined) check("clRetainCommandQueue", cl.retainCommandQueue(borrowed));
    this.handle = this.#plain = borrowed ?? this.#create(0);
    if (open.size === 0) process.on("exit", finishAll);
    open.add(this);
  }

  get lastEvent(): Handle {
    return itemAt(this.eventSlot, 0);
  }

  /** Gives times to the events of the commands that `enqueue` adds. The plain queue then waits for them. */
  profile(enqueue: () => void): void {
    this.#moveTo((this.#profiled ??= this.#create(QUEUE_PROFILING_ENABLE)));
    try {
      enqueue();
    } finally {
      this.#moveTo(this.#plain);
    }
  }

  #moveTo(next: Handle): void {
    const earlier = this.mark();
    try {
      this.flush();
      check("clEnqueueBarrierWithWaitList", this.#cl.enqueueBarrierWithWaitList(next, 1, [earlier], null));
      this.handle = next;
    } finally {
      this.#cl.releaseEvent(earlier);
    }
  }

  /** An event that ends after everything enqueued so far. The caller releases it. */
  mark(): Handle {
    check("clEnqueueMarkerWithWaitList", this.#cl.enqueueMarkerWithWaitList(this.handle, 0, null, this.eventSlot));
    return this.lastEvent;
  }

  flush(): void {
    check("clFlush", this.#cl.flush(this.handle));
  }

  finishBlocking(): void {
    this.#cl.finish(this.handle);
  }

  release(): void {
    this.#cl.releaseCommandQueue(this.#plain);
    if (this.#profiled !== undefined) this.#cl.releaseCommandQueue(this.#profiled);
    open.delete(this);
    if (open.size === 0) process.off("exit", finishAll);
  }
}
