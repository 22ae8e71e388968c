import { UpsweepError } from "@upsweep/core";

/** One `ArrayBuffer` under every view that kernels use. */
export interface CpuBuffer {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly halves: Uint16Array;
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
}

/** The longest `Uint8Array` of Node 20. It also keeps every word index a positive int32. */
export const MAX_BUFFER_BYTES = 2 ** 32;

/** A zeroed buffer. */
export function allocateBuffer(bytes: number): CpuBuffer {
  try {
    const buffer = new ArrayBuffer(bytes);
    return {
      bytes: new Uint8Array(buffer),
      halves: new Uint16Array(buffer),
      words: new Int32Array(buffer),
      floats: new Float32Array(buffer),
      doubles: new Float64Array(buffer),
    };
  } catch (cause) {
    const message = `The host has no room for ${bytes} more bytes. Dispose of arrays or split the data.`;
    throw new UpsweepError("out-of-memory", message, { cause });
  }
}
