import { UpsweepError } from "@upsweep/core";
import type { Program } from "./compiler.ts";
import type { Resource } from "./context.ts";

const CAPACITY = 4096;

/** The bind group of a dispatch. Its arguments are at a dynamic offset of `launchArguments`. */
export function createBindGroup(
  device: GPUDevice,
  program: Program,
  launchArguments: Resource<GPUBuffer>,
  buffers: readonly Resource<GPUBuffer>[],
): GPUBindGroup {
  // WebGPU would skip the whole submission, with no error that reaches the caller.
  if (new Set(buffers).size < buffers.length)
    throw new UpsweepError("argument", "A dispatch binds one buffer twice. Bind it once, as writable.");
  const resources = [
    { buffer: launchArguments.handle, size: program.handle.argumentBytes },
    ...buffers.map(({ handle: buffer, boundBytes: size }) => (size === undefined ? { buffer } : { buffer, size })),
  ];
  return device.createBindGroup({
    layout: program.handle.bindGroupLayout,
    entries: resources.map((resource, binding) => ({ binding, resource })),
  });
}

/** The bind groups of recent dispatches, by program and buffers. Past its capacity, the oldest goes. */
export class BindGroupCache {
  readonly #device: GPUDevice;
  readonly #entries = new Map<string, { readonly group: GPUBindGroup; readonly ids: readonly number[] }>();
  /** The keys of the entries that refer to each resource. */
  readonly #keysById = new Map<number, Set<string>>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  get(program: Program, launchArguments: Resource<GPUBuffer>, buffers: readonly Resource<GPUBuffer>[]): GPUBindGroup {
    let key = `${program.id},${launchArguments.id}`;
    for (const { id } of buffers) key += `,${id}`;
    const cached = this.#entries.get(key);
    if (cached !== undefined) return cached.group;

    const group = createBindGroup(this.#device, program, launchArguments, buffers);
    const [oldest] = this.#entries.size === CAPACITY ? this.#entries.keys() : [];
    if (oldest !== undefined) this.#delete(oldest);
    const ids = [program, launchArguments, ...buffers].map(({ id }) => id);
    this.#entries.set(key, { group, ids });
    for (const id of ids) this.#keysById.set(id, (this.#keysById.get(id) ?? new Set<string>()).add(key));
    return group;
  }

  /** Drops the bind groups that refer to a program or a buffer. */
  forget({ id }: Resource<unknown>): void {
    for (const key of this.#keysById.get(id) ?? []) this.#delete(key);
    this.#keysById.delete(id);
  }

  clear(): void {
    this.#entries.clear();
    this.#keysById.clear();
  }

  #delete(key: string): void {
    for (const id of this.#entries.get(key)?.ids ?? []) this.#keysById.get(id)?.delete(key);
    this.#entries.delete(key);
  }
}
