// Puts chosen items in order, where they are too many for the workgroup that chose them.
import { reader, writer, type KeyEncoder, type Reader } from "@upsweep/collective";
import { u32, type Call } from "@upsweep/core";
import { argument, defineParameter, type U32 } from "@upsweep/kernel";
import { transfer } from "../engine/copy.ts";
import { stateType } from "../reduce/fold.ts";
import { permute, radixSort } from "../sort/radix.ts";
import type { Targets, TopKJob } from "./job.ts";

const keysWithLine = defineParameter(
  (_, parts: { keys: Reader; encoder: KeyEncoder; wanted: U32; words: number }): Reader => ({
    dtype: stateType(parts.words),
    readRun: (index, count) =>
      parts.keys.readRun(index, count).map((raw, at) => [...parts.encoder(raw), index.add(at).div(parts.wanted)]),
  }),
);

const asStored = defineParameter((): KeyEncoder => (raw) => [...raw]);

/** `chosen` holds each line's items in input order, so a stable sort settles ties. */
export function sortChosen(call: Call, { lines, key, targets }: TopKJob, chosen: Targets): void {
  const extent = lines.output;
  const values = { source: chosen.values, target: targets.values };
  const job = { extent, keys: chosen.keys, sortedKeys: targets.keys, values };
  if (lines.count === 1) return radixSort(call, job, key);

  // One sort serves all lines, with the line as the highest word of the key.
  const words = Math.ceil(key.bits / 32);
  const [joined, order] = [call.scratch(stateType(words + 1), extent.length), call.scratch(u32, extent.length)];
  const source = keysWithLine({
    keys: reader(chosen.keys),
    encoder: key.encoder,
    wanted: argument(lines.wanted),
    words: words + 1,
  });
  transfer(call, extent, source, writer(joined), [chosen.keys, joined], { cost: 64 });
  radixSort(
    call,
    { extent, keys: joined, sortedKeys: undefined, values: { source: "indices", target: order } },
    { bits: 32 * words + Math.ceil(Math.log2(lines.count)), bufferCount: 0, encoder: asStored({}) },
  );
  permute(call, job, order);
}
