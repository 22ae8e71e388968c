// Shares buffers with an application that uses OpenCL itself. The driver's objects travel as their addresses.
import {
  borrowArray,
  describeValue,
  Device,
  lendArray,
  UpsweepError,
  type DeviceArray,
  type DType,
  type WrapOptions,
} from "@upsweep/core";
import { OpenClBackend } from "./backend.ts";
import type { Handle, OpenCl } from "./driver/binding.ts";
import { queryHandles, queryNumber, type Query } from "./driver/info.ts";
import type { DeviceBuffer } from "./program.ts";

// Each is CL_MEM_<name> in the headers.
const INFO = {
  TYPE: 0x1100,
  FLAGS: 0x1101,
  SIZE: 0x1102,
  HOST_PTR: 0x1103,
  MAP_COUNT: 0x1104,
  CONTEXT: 0x1106,
  ASSOCIATED_MEMOBJECT: 0x1107,
} as const;
const REFUSED_FLAGS = { WRITE_ONLY: 2, READ_ONLY: 4, HOST_WRITE_ONLY: 128, HOST_READ_ONLY: 256, HOST_NO_ACCESS: 512 };
const OBJECT_BUFFER = 0x10f0;

/** The driver's objects behind a device. They last until it is disposed. */
export interface ClHandles {
  readonly context: bigint;
  readonly device: bigint;
  /** Commands enqueued here run in order with the primitives. */
  readonly queue: bigint;
}

/** Where an array's items lie, in bytes. */
export interface ClBufferRange {
  readonly buffer: bigint;
  readonly offset: number;
  readonly size: number;
}

/** The context, device and queue that an OpenCL device runs on. */
export function clHandlesOf(device: Device): ClHandles {
  const { context, device: handle, queue } = backendOf("clHandlesOf", device).share();
  return { context, device: handle, queue };
}

/** An array over the items in the caller's `cl_mem`, which is not copied. The array holds a reference of its own. */
export function wrapClBuffer<D extends DType>(device: Device, buffer: bigint, options: WrapOptions<D>): DeviceArray<D> {
  const backend = backendOf("wrapClBuffer", device);
  checkHandle("wrapClBuffer", "the buffer", buffer);
  const { cl, context } = backend.share();
  const bytes = usableBytes(cl, context, buffer);
  return borrowArray("wrapClBuffer", device, { identity: buffer, bytes, adopt: () => backend.borrow(buffer) }, options);
}

/** The `cl_mem` that holds an array. It lasts until the array or its device is disposed, and never serves another. */
export function clBufferOf(array: DeviceArray): ClBufferRange {
  const { storage, begin, end } = lendArray("clBufferOf", array, (buffer) => {
    backendOf("clBufferOf", array.device).share();
    return deviceBuffer(buffer).handle;
  });
  return { buffer: deviceBuffer(storage.buffer).handle, offset: begin, size: end - begin };
}

/** Refuses what cannot be an address. */
export function checkHandle(caller: string, role: string, handle: unknown): void {
  if (typeof handle === "bigint" && handle > 0n && handle < 2n ** 64n) return;
  throw new UpsweepError(
    "argument",
    `${caller}: ${role} must be an address, as a bigint, not ${describeValue(handle)}.`,
  );
}

/** The size of a buffer that kernels and transfers can use. */
function usableBytes(cl: OpenCl, context: Handle, buffer: Handle): number {
  const ask =
    (name: keyof typeof INFO): Query =>
    (...answer) =>
      cl.getMemObjectInfo(buffer, INFO[name], ...answer);
  const address = (name: keyof typeof INFO): Handle => queryHandles(ask(name))[0] ?? 0n;
  const refusal = (problem: string): UpsweepError => new UpsweepError("argument", `wrapClBuffer: ${problem}`);
  if (queryNumber(ask("TYPE")) !== OBJECT_BUFFER)
    throw refusal("the object is no buffer. Pass one from clCreateBuffer.");
  if (address("CONTEXT") !== context) {
    throw new UpsweepError(
      "device",
      "wrapClBuffer: the buffer belongs to another context. Open the device with openClBackend({ context }).",
    );
  }
  // Its overlaps with its parent and its siblings would go unseen.
  if (address("ASSOCIATED_MEMOBJECT") !== 0n) throw refusal("this is a sub-buffer. Wrap its parent, with an offset.");
  const flags = queryNumber(ask("FLAGS"));
  for (const [name, flag] of Object.entries(REFUSED_FLAGS))
    if ((flags & flag) !== 0) throw refusal(`the buffer has the flag CL_MEM_${name}. Create it without.`);
  if (queryNumber(ask("MAP_COUNT")) > 0) throw refusal("the buffer is mapped. Unmap it, and wait for that, first.");
  if (address("HOST_PTR") % 16n !== 0n)
    throw refusal("the memory given with CL_MEM_USE_HOST_PTR must align to 16 bytes.");
  return queryNumber(ask("SIZE"));
}

/** The buffer of an OpenCL device's storage, which core knows only as `unknown`. */
function deviceBuffer(buffer: unknown): DeviceBuffer;
function deviceBuffer(buffer: unknown): unknown {
  return buffer;
}

function backendOf(caller: string, device: Device): OpenClBackend {
  if (!(device instanceof Device))
    throw new UpsweepError("argument", `${caller}: pass an Upsweep device, not ${describeValue(device)}.`);
  const { backend } = device.runtime;
  if (backend instanceof OpenClBackend) return backend;
  throw new UpsweepError(
    "device",
    `${caller}: the device's backend is ${backend.backend}. Open one with the OpenCL backend.`,
  );
}
