// The worker's side: it owns the buffers and programs, and runs commands in the order in which they arrive.
import { parentPort, workerData } from "node:worker_threads";
import { cpuBackend, type CpuBuffer, type CpuProgram } from "@upsweep/backend-cpu";
import { asUpsweepError, UpsweepError, type Dispatch, type ErrorCode } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";

/** This file, whether it runs as source or as built. */
export const WORKER_URL = new URL(import.meta.url);

/** The `workerData` that makes this file serve. */
export const WORKER_ROLE = "upsweep-worker-backend";

/** Buffers and programs cross between the threads as numbers. */
export type Command =
  | { kind: "allocate"; buffer: number; bytes: number }
  | { kind: "write"; buffer: number; byteOffset: number; data: Uint8Array }
  | { kind: "read"; buffer: number; byteOffset: number; bytes: number }
  | { kind: "compile"; program: number; kernel: Kernel }
  | { kind: "run"; dispatches: readonly Dispatch<number, number>[] }
  | { kind: "forget"; handle: number };

/** Every command gets one. */
export interface Reply {
  readonly bytes?: ArrayBuffer;
  readonly milliseconds?: number;
  readonly failure?: { readonly code: ErrorCode; readonly message: string };
}

function serve(port: NonNullable<typeof parentPort>): void {
  const host = cpuBackend();
  const [buffers, programs] = [new Map<number, CpuBuffer>(), new Map<number, CpuProgram>()];

  const execute = async (command: Command): Promise<Reply> => {
    switch (command.kind) {
      case "allocate":
        buffers.set(command.buffer, host.allocate(command.bytes));
        return {};
      case "write":
        void host.write(find(buffers, command.buffer, "out-of-memory"), command.byteOffset, command.data);
        return {};
      case "read":
        return {
          bytes: await host.read(find(buffers, command.buffer, "out-of-memory"), command.byteOffset, command.bytes),
        };
      case "compile":
        programs.set(command.program, host.compile(command.kernel));
        return {};
      case "run": {
        const dispatches = command.dispatches.map((dispatch) => ({
          ...dispatch,
          program: find(programs, dispatch.program, "compile"),
          buffers: dispatch.buffers.map((buffer) => find(buffers, buffer, "out-of-memory")),
        }));
        return { milliseconds: await host.time(dispatches) };
      }
      case "forget":
        buffers.delete(command.handle);
        programs.delete(command.handle);
        return {};
    }
  };

  let queue = Promise.resolve();
  port.on("message", (command: Command) => {
    queue = queue
      .then(async () => execute(command))
      .catch((error: unknown): Reply => {
        const { code, message } = asUpsweepError(error, "device-lost");
        return { failure: { code, message } };
      })
      .then((reply) => port.postMessage(reply, reply.bytes === undefined ? [] : [reply.bytes]));
  });
}

/** `allocate` and `compile` cannot report late, so their failure shows when their result is first used. */
function find<Made>(made: ReadonlyMap<number, Made>, handle: number, code: ErrorCode): Made {
  const found = made.get(handle);
  if (found === undefined)
    throw new UpsweepError(code, "The worker could not make a buffer or program that this work needs.");
  return found;
}

if (parentPort !== null && workerData === WORKER_ROLE) serve(parentPort);
