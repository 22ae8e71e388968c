import { lengthOf, writeOne, writer, type Writer } from "@upsweep/collective";
import { runCall, u32, type DeviceArray, type IndexArray } from "@upsweep/core";
import { defineKernel, word, type U32 } from "@upsweep/kernel";
import { destination } from "./engine/destination.ts";
import { commonExtent } from "./engine/extent.ts";

const writeCountKernel = defineKernel("writeCount", (_, { length, out }: { length: U32; out: Writer }) =>
  writeOne(out, word(0), [length]),
);

/** Stores the number of valid items in a one-item u32 array, such as a word of indirect draw arguments. */
export function writeCount(x: DeviceArray, out: IndexArray): IndexArray {
  return runCall("writeCount", { x, out }, (call) => {
    const target = destination(call, "out", out, u32, [1]);
    const length = lengthOf(commonExtent(call, { x }));
    call.reads(x);
    writeCountKernel(call, { groups: 1, threads: 1 }, { length, out: writer(target) });
    return target;
  });
}
