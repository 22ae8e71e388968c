import type { Backend } from "@upsweep/core";
import { allocateBuffer, MAX_BUFFER_BYTES, type CpuBuffer } from "./buffer.ts";
import { compileKernel } from "./compile.ts";

/** A compiled kernel. It has run to its end when the call returns. */
export type CpuProgram = (groups: number, buffers: readonly CpuBuffer[], args: readonly number[]) => void;

/** A backend that compiles kernels to JavaScript and runs them on the calling thread. It needs no driver. */
export function cpuBackend(): Backend<CpuBuffer, CpuProgram> {
  const submit: Backend<CpuBuffer, CpuProgram>["submit"] = (dispatches) => {
    for (const { program, groups, buffers, args } of dispatches) program(groups, buffers, args);
  };
  const leaveToCollector = (): void => {};
  return {
    backend: "cpu",
    name: "JavaScript",
    software: true,
    capabilities: {
      processor: "cpu",
      vendor: "",
      concurrentGroups: 1,
      maxThreads: 1024,
      maxGroups: 2 ** 31 - 1,
      maxBindings: 64,
      maxBufferBytes: MAX_BUFFER_BYTES,
      workgroupBytes: 2 ** 20,
      subgroups: undefined,
      float64: true,
      narrowStores: true,
    },
    allocate: allocateBuffer,
    free: leaveToCollector,
    write(buffer, byteOffset, data) {
      buffer.bytes.set(data, byteOffset);
    },
    read: async (buffer, byteOffset, bytes) => buffer.bytes.slice(byteOffset, byteOffset + bytes).buffer,
    compile: compileKernel,
    release: leaveToCollector,
    submit,
    async time(dispatches) {
      const start = performance.now();
      void submit(dispatches);
      return performance.now() - start;
    },
    finish: async () => {},
    dispose: leaveToCollector,
  };
}
