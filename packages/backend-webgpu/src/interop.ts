// Shares buffers and encoders with an application that uses WebGPU itself.
import {
  borrowArray,
  describeValue,
  Device,
  lendArray,
  Recording,
  UpsweepError,
  type DeviceArray,
  type DType,
  type WrapOptions,
} from "@upsweep/core";
import { checkUsage, WebGpuBackend } from "./backend.ts";
import { resourceOf } from "./context.ts";
import { STORAGE } from "./flags.ts";
import { PreparedPass } from "./prepared.ts";

/** Where an array's items lie, in bytes. */
export interface GpuBufferRange {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
}

/** The GPUDevice that a WebGPU device runs on. */
export function gpuDeviceOf(device: Device): GPUDevice {
  return backendOf("gpuDeviceOf", device).context.device;
}

/**
 * An array over the items in the caller's buffer, which is neither copied nor ever destroyed. The buffer needs the
 * usage STORAGE, and also COPY_SRC for `read()` and COPY_DST for `write()`.
 */
export function wrapGpuBuffer<D extends DType>(
  device: Device,
  buffer: GPUBuffer,
  options: WrapOptions<D>,
): DeviceArray<D> {
  const { context } = backendOf("wrapGpuBuffer", device);
  if (typeof buffer?.mapAsync !== "function")
    throw new UpsweepError("argument", `wrapGpuBuffer: pass a GPUBuffer, not ${describeValue(buffer)}.`);
  checkUsage("wrapGpuBuffer", buffer, STORAGE, "STORAGE");
  if (buffer.mapState !== "unmapped")
    throw new UpsweepError("argument", "wrapGpuBuffer: the buffer is mapped. Call its unmap() first.");
  const foreign = { identity: buffer, bytes: buffer.size, adopt: (bytes: number) => context.borrow(buffer, bytes) };
  return borrowArray("wrapGpuBuffer", device, foreign, options);
}

/**
 * The buffer that holds an array, to bind, copy or draw with. It lasts until the array or its device is disposed, and
 * never serves another array.
 */
export function gpuBufferOf(array: DeviceArray): GpuBufferRange {
  const { storage, begin, end } = lendArray("gpuBufferOf", array, (buffer) => {
    backendOf("gpuBufferOf", array.device);
    resourceOf(buffer).shared = true;
    return resourceOf(buffer).handle;
  });
  return { buffer: resourceOf(storage.buffer).handle, offset: begin, size: end - begin };
}

/**
 * Adds a replay to the caller's encoder, which must have no open pass, and submits nothing. It uses the values that
 * the uniforms have now. Reading a result before the encoder is submitted rejects.
 */
export function replayInto<Result>(encoder: GPUCommandEncoder, recording: Recording<Result>): Result {
  if (typeof encoder?.beginComputePass !== "function")
    throw new UpsweepError("argument", `replayInto: pass a GPUCommandEncoder, not ${describeValue(encoder)}.`);
  if (!(recording instanceof Recording))
    throw new UpsweepError(
      "argument",
      `replayInto: pass what device.record() returns, not ${describeValue(recording)}.`,
    );
  const { player } = recording;
  const { prepared } = player;
  if (!(prepared instanceof PreparedPass)) throw notWebGpu("replayInto", player.runtime.backend.backend);
  player.play("replayInto", () => [prepared.encode(encoder, player)], false);
  return recording.result;
}

function backendOf(caller: string, device: Device): WebGpuBackend {
  if (!(device instanceof Device)) {
    throw new UpsweepError(
      "argument",
      `${caller}: pass an Upsweep device, not ${describeValue(device)}. Make one with openDevice(webGpuBackend(gpuDevice)).`,
    );
  }
  const { backend } = device.runtime;
  if (backend instanceof WebGpuBackend) return backend;
  throw notWebGpu(caller, backend.backend);
}

function notWebGpu(caller: string, backend: string): UpsweepError {
  return new UpsweepError("device", `${caller}: the device's backend is ${backend}. Open one with the WebGPU backend.`);
}
