// Uploads. WebGPU's writeBuffer allocates fresh staging memory for each large write, so those go through pages that
// are mapped again after use.
import { Status, type Verdict } from "@upsweep/core";
import type { Context, Resource } from "./context.ts";
import { COPY_SRC, MAP_MODE_WRITE, MAP_WRITE } from "./flags.ts";

/** Smaller writes use writeBuffer. With `Infinity`, all do. */
const MIN_STAGED_BYTES = 2 ** 22;
const PAGE_BYTES = 2 ** 24;
const MAX_PAGES = 16;

export class Writer {
  readonly #context: Context;
  readonly #mapped: Resource<GPUBuffer>[] = [];
  #pages = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Goes a page at a time, so that the device takes one while the host fills the next. */
  write(target: Resource<GPUBuffer>, byteOffset: number, data: Uint8Array): Verdict {
    const statuses: Status[] = [];
    for (let done = 0; done < data.length; done += PAGE_BYTES) {
      const piece = data.subarray(done, done + PAGE_BYTES);
      const page = piece.length < MIN_STAGED_BYTES ? undefined : this.#takePage();
      const at = byteOffset + done;
      const verdict = page === undefined ? this.#writePlain(target, at, piece) : this.#stage(page, target, at, piece);
      if (verdict !== undefined) statuses.push(new Status(verdict));
    }
    return statuses.length === 0 ? undefined : Status.check(statuses);
  }

  trim(): void {
    for (const page of this.#mapped.splice(0)) this.#discard(page);
  }

  #writePlain(target: Resource<GPUBuffer>, byteOffset: number, piece: Uint8Array): Verdict {
    // On Node 20, Dawn crashes on a view of a SharedArrayBuffer.
    const unshared = piece.buffer instanceof ArrayBuffer ? piece : new Uint8Array(piece);
    return this.#context.use([target], () => this.#context.queue.writeBuffer(target.handle, byteOffset, unshared));
  }

  #stage(page: Resource<GPUBuffer>, target: Resource<GPUBuffer>, byteOffset: number, piece: Uint8Array): Verdict {
    const { device, queue } = this.#context;
    // Destroying the device unmaps its buffers before its loss is reported.
    if (page.handle.mapState !== "mapped") {
      this.#discard(page);
      return this.#writePlain(target, byteOffset, piece);
    }
    return this.#context.use([page, target], () => {
      new Uint8Array(page.handle.getMappedRange(0, piece.length)).set(piece);
      page.handle.unmap();
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(page.handle, 0, target.handle, byteOffset, piece.length);
      queue.submit([encoder.finish()]);
      void page.handle.mapAsync(MAP_MODE_WRITE).then(
        () => this.#mapped.push(page),
        () => this.#discard(page),
      );
    });
  }

  #takePage(): Resource<GPUBuffer> | undefined {
    if (this.#mapped.length > 0 || this.#pages === MAX_PAGES) return this.#mapped.pop();
    try {
      const page = this.#context.createBuffer(PAGE_BYTES, MAP_WRITE | COPY_SRC, true);
      this.#pages++;
      return page;
    } catch (error) {
      // This is how WebGPU says that the host has no room for a mapping.
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  #discard(page: Resource<GPUBuffer>): void {
    this.#pages--;
    this.#context.destroy(page);
  }
}
