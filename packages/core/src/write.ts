// Replaces an array's items with data from the host.
import type { Kernel } from "@upsweep/ir";
import { runCall, type Call } from "./call.ts";
import type { DeviceArray } from "./device-array.ts";
import type { Member } from "./dtype/dtype.ts";
import { roundUp } from "./dtype/record.ts";
import { itemAt, UpsweepError } from "./errors.ts";
import { prepareUpload } from "./host/upload.ts";
import type { Storage } from "./memory/storage.ts";
import { smallKernel } from "./small-kernel.ts";

/** See `DeviceArray.write`. */
export function writeItems(array: DeviceArray, data: unknown): void {
  array.checkWritable("write", "the array");
  array.device.runtime.checkNotRecording("write");
  const upload = prepareUpload("write", data, array.dtype);
  if (upload.length !== array.length) {
    throw new UpsweepError(
      "shape",
      `write: the data has ${upload.length} items and the array has ${array.length}. To replace a part, write to a slice.`,
    );
  }
  writeBytes(array, upload.bytes());
}

function writeBytes(array: DeviceArray, bytes: Uint8Array): void {
  const { source, dtype, device } = array;
  if (source.kind === "zip" && dtype.kind === "record") {
    return dtype.members.forEach((member, index) =>
      writeBytes(itemAt(source.columns, index), columnOf(bytes, dtype.bytes, member)),
    );
  }
  const { storage, begin, end } = itemAt(array.regions(), 0);
  const head = Math.min(roundUp(begin, 4), end) - begin;
  const tail = Math.max(end - (end % 4) - begin, head);
  runCall("write", { array }, (call) => {
    call.writes(array);
    patchWord(call, storage, begin, bytes.subarray(0, head));
    patchWord(call, storage, begin + tail, bytes.subarray(tail));
  });
  if (head < tail) device.runtime.upload(storage, bytes.subarray(head, tail), begin + head);
}

function columnOf(records: Uint8Array, stride: number, { offset, dtype: { bytes } }: Member): Uint8Array {
  const column = new Uint8Array((records.length / stride) * bytes);
  for (let from = offset, to = 0; to < column.length; from += stride) {
    for (let byte = 0; byte < bytes; byte++) column[to++] = records[from + byte] ?? 0;
  }
  return column;
}

/** Backends write whole words, so a kernel changes the bytes that share a word with other items. */
function patchWord(call: Call, storage: Storage, begin: number, bytes: Uint8Array): void {
  if (bytes.length === 0) return;
  const shift = 8 * (begin % 4);
  const kept = ~((2 ** (8 * bytes.length) - 1) << shift);
  const bits = bytes.reduceRight((higher, byte) => (higher << 8) | byte, 0) << shift;
  call.launch({
    name: "patchWord",
    program: call.program("patchWord", patchKernel),
    groups: 1,
    buffers: [storage.buffer],
    args: [Math.floor(begin / 4), kept >>> 0, bits >>> 0],
  });
}

function patchKernel(): Kernel {
  return smallKernel("patchWord", [{ name: "words", writable: true }], 3, ({ argument, atomic }) => {
    const [index, kept, bits] = [argument(0), argument(1), argument(2)];
    // The rest of the word may be unwritten, and the simulator refuses to store what is loaded from such memory.
    atomic("and", 0, index, kept);
    atomic("or", 0, index, bits);
  });
}
