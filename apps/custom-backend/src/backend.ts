// A backend that keeps the calling thread free. The IR is plain data, so kernels reach the worker as messages.
import { Worker } from "node:worker_threads";
import { cpuBackend } from "@upsweep/backend-cpu";
import { asUpsweepError, UpsweepError, type Backend, type Dispatch } from "@upsweep/core";
import { WORKER_ROLE, WORKER_URL, type Command, type Reply } from "./worker.ts";

/** Sends commands, and matches the replies to them by their order. */
class Channel {
  readonly #worker = new Worker(WORKER_URL, { workerData: WORKER_ROLE });
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #ended: UpsweepError | undefined;

  constructor() {
    this.#worker.on("message", (reply: Reply) => {
      this.#waiting.shift()?.(reply);
      if (this.#waiting.length === 0) this.#worker.unref();
    });
    this.#worker.on("error", (error) => this.end(asUpsweepError(error, "device-lost")));
    // An idle worker must not keep the process alive.
    this.#worker.unref();
  }

  async ask(command: Command, moved: ArrayBuffer[] = []): Promise<Reply> {
    if (this.#ended !== undefined) throw this.#ended;
    this.#worker.ref();
    this.#worker.postMessage(command, moved);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.push(resolve));
    if (reply.failure !== undefined) throw new UpsweepError(reply.failure.code, reply.failure.message);
    return reply;
  }

  /** For a command whose failure shows in later ones. */
  tell(command: Command): void {
    this.ask(command).catch(() => {});
  }

  end(failure: UpsweepError): void {
    this.#ended ??= failure;
    for (const answer of this.#waiting.splice(0)) answer({ failure });
    void this.#worker.terminate();
  }
}

/** A backend whose kernels run in a worker thread. */
export function workerBackend(): Backend<number, number> {
  const channel = new Channel();
  let handles = 0;
  const forget = (handle: number): void => channel.tell({ kind: "forget", handle });
  const run = async (given: readonly Dispatch<number, number>[]): Promise<Reply> => {
    // A dispatch may have more fields than its type lists, and not all of them can be sent.
    const dispatches = given.map(({ program, groups, buffers, args }) => ({ program, groups, buffers, args }));
    return channel.ask({ kind: "run", dispatches });
  };
  return {
    backend: "worker",
    name: "JavaScript in a worker thread",
    software: true,
    capabilities: cpuBackend().capabilities,
    allocate(bytes) {
      channel.tell({ kind: "allocate", buffer: ++handles, bytes });
      return handles;
    },
    free: forget,
    async write(buffer, byteOffset, data) {
      // A message would copy the whole buffer behind a view.
      const copy = new Uint8Array(data);
      await channel.ask({ kind: "write", buffer, byteOffset, data: copy }, [copy.buffer]);
    },
    async read(buffer, byteOffset, bytes) {
      const reply = await channel.ask({ kind: "read", buffer, byteOffset, bytes });
      if (reply.bytes === undefined) throw new UpsweepError("device-lost", "The worker sent no bytes.");
      return reply.bytes;
    },
    compile(kernel) {
      channel.tell({ kind: "compile", program: ++handles, kernel });
      return handles;
    },
    release: forget,
    async submit(dispatches) {
      await run(dispatches);
    },
    time: async (dispatches) => (await run(dispatches)).milliseconds ?? 0,
    async finish() {
      await run([]);
    },
    dispose: () => channel.end(new UpsweepError("disposed", "The device was disposed. Open another one.")),
  };
}
