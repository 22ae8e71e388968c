// The calls that keep one set of flagged items: what they do between their options and the kernel.
import type { Call, DeviceArray, DeviceCount } from "@upsweep/core";
import type { Extent } from "@upsweep/collective";
import { staged } from "../engine/staging.ts";
import { compact, COMPACT_BUFFERS } from "./compact.ts";
import type { Marking } from "./marker.ts";

/** Arrays of one extent, and where their flagged items go. */
export interface Kept {
  readonly extent: Extent;
  readonly marking: Marking;
  /** The array that is flagged. */
  readonly marked: DeviceArray;
  /** An array that goes along with it. */
  readonly other?: DeviceArray;
  readonly outputs: { readonly marked?: DeviceArray; readonly other?: DeviceArray; readonly indices?: DeviceArray };
  readonly count: DeviceCount;
}

export function keep(call: Call, { extent, marking, marked, other, outputs, count }: Kept): void {
  const otherBuffers = COMPACT_BUFFERS + marking.bufferCount;
  staged(call, { inputs: { marked, other }, extent, outputs, otherBuffers }, (from, to) => {
    const columns = [to.marked && "marked", to.other && from.other, to.indices && "indices"] as const;
    const targets = [to.marked, to.other, to.indices].filter((target) => target !== undefined);
    compact(call, extent, {
      ...marking.of(from.marked),
      columns: columns.filter((column) => column !== undefined),
      parts: [{ targets, count }],
    });
  });
}
