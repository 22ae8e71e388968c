// Reads buffers through pooled pages of mappable memory. A read is copied to a page at once, which fixes its
// place in the queue. When many reads overlap they share pages, since drivers limit the number of allocations.
import { Status } from "@upsweep/core";
import { outOfMemory, type Context, type Resource } from "./context.ts";
import { COPY_DST, MAP_MODE_READ, MAP_READ } from "./flags.ts";

const MIN_PAGE_BYTES = 2 ** 16;
const MIN_SHARED_PAGE_BYTES = 2 ** 22;
/** A long read takes several pages, so the host empties one while the device fills the next. */
const MAX_PAGE_BYTES = 2 ** 24;
const MAX_IDLE_BYTES = 2 ** 26;
const MAX_IDLE_PAGES = 16;
/** With this many pages being mapped, the next one stays open to further reads. */
const MAX_MAPPING_PAGES = 8;

interface Page {
  readonly buffer: Resource<GPUBuffer>;
  readonly bytes: number;
}

/** A page and the reads that have been copied to it. */
interface Batch {
  readonly page: Page;
  readonly parts: { readonly offset: number; readonly into: Uint8Array; settle(delivery: Promise<void>): void }[];
  used: number;
}

export class Reader {
  readonly #context: Context;
  /** Oldest first. */
  readonly #idle: Page[] = [];
  #open: Batch | undefined;
  #mapping = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  async read(source: Resource<GPUBuffer>, byteOffset: number, bytes: number): Promise<ArrayBuffer> {
    this.#context.checkOpen();
    const result = hostBytes(bytes);
    const steps: Status[] = [];
    for (let done = 0; done < bytes; done += MAX_PAGE_BYTES)
      steps.push(...this.#copy(source, byteOffset + done, result.subarray(done, done + MAX_PAGE_BYTES)));
    await Status.check(steps);
    return result.buffer;
  }

  trim(): void {
    for (const { buffer } of this.#idle.splice(0)) this.#context.destroy(buffer);
  }

  /** Gives the statuses of the copy on the device and of its delivery to `into`. */
  #copy(source: Resource<GPUBuffer>, byteOffset: number, into: Uint8Array): Status[] {
    const { device, queue } = this.#context;
    if (this.#open !== undefined && this.#open.used + into.length > this.#open.page.bytes) this.#mapOpenPage();
    const crowded = this.#mapping >= MAX_MAPPING_PAGES;
    const least = crowded ? MIN_SHARED_PAGE_BYTES : MIN_PAGE_BYTES;
    const batch = (this.#open ??= { page: this.#acquire(Math.max(into.length, least)), parts: [], used: 0 });
    const offset = batch.used;
    batch.used += into.length;
    const verdict = this.#context.use([source, batch.page.buffer], () => {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(source.handle, byteOffset, batch.page.buffer.handle, offset, into.length);
      queue.submit([encoder.finish()]);
    });
    const delivery = new Status(new Promise<void>((settle) => batch.parts.push({ offset, into, settle })));
    if (!crowded) this.#mapOpenPage();
    return verdict === undefined ? [delivery] : [new Status(verdict), delivery];
  }

  #mapOpenPage(): void {
    const batch = this.#open;
    if (batch === undefined) return;
    this.#open = undefined;
    const delivery = this.#deliver(batch);
    for (const part of batch.parts) part.settle(delivery);
  }

  async #deliver({ page, parts, used }: Batch): Promise<void> {
    const { handle } = page.buffer;
    this.#mapping++;
    try {
      const mapped: Status[] = [];
      const verdict = this.#context.use([page.buffer], () => {
        mapped.push(new Status(this.#context.wait(handle.mapAsync(MAP_MODE_READ, 0, used))));
      });
      await verdict;
      await Status.check(mapped);
      this.#context.checkOpen();
      const range = handle.getMappedRange(0, used);
      for (const { offset, into } of parts) into.set(new Uint8Array(range, offset, into.length));
      handle.unmap();
      this.#release(page);
    } catch (error) {
      this.#context.destroy(page.buffer);
      throw error;
    } finally {
      if (--this.#mapping < MAX_MAPPING_PAGES) this.#mapOpenPage();
    }
  }

  #acquire(wanted: number): Page {
    const bytes = 2 ** (32 - Math.clz32(wanted - 1));
    const index = this.#idle.findLastIndex((page) => page.bytes === bytes);
    const [idle] = index < 0 ? [] : this.#idle.splice(index, 1);
    return idle ?? { buffer: this.#context.createBuffer(bytes, MAP_READ | COPY_DST), bytes };
  }

  #release(page: Page): void {
    const idle = this.#idle;
    idle.push(page);
    while (idle.length > MAX_IDLE_PAGES || idle.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_IDLE_BYTES) {
      for (const oldest of idle.splice(0, 1)) this.#context.destroy(oldest.buffer);
    }
  }
}

function hostBytes(bytes: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(bytes);
  } catch (error) {
    throw outOfMemory(`${bytes} bytes of host memory for a read`, String(error));
  }
}
