// Checks what a selection from segments asks for, and settles the room for its result.
import type { Extent } from "@upsweep/collective";
import { DeviceArray, formatShape, u32, UpsweepError, type Call, type DeviceCount } from "@upsweep/core";
import { checkWholeNumber } from "../../engine/whole-number.ts";
import type { SegmentGrouping } from "../../grouping/segments.ts";

/** What the host knows of a selection from segments. */
export interface RaggedRequest {
  readonly segments: SegmentGrouping;
  readonly input: Extent;
  readonly k: number | DeviceArray;
  /** No segment gives more items. */
  readonly wanted: number;
  readonly output: Extent & { readonly deviceCount: DeviceCount };
  /** One more than there are segments. */
  readonly offsets: Extent;
}

/** Ranges that overlap can give more items than the array has. They get this much room without asking. */
const ROOM_FOR_OVERLAP = 2 ** 24;

function checkKs(call: Call, ks: DeviceArray, segments: number): void {
  call.check("k", ks);
  if (ks.dtype !== u32)
    throw new UpsweepError("dtype", `${call.name}: an array as k must be u32, not ${ks.dtype.name}. Pass a u32 array.`);
  if (ks.shape.length === 1 && ks.length === segments) return call.reads(ks);
  throw new UpsweepError(
    "shape",
    `${call.name}: k has the shape ${formatShape(ks.shape)}, but there are ${segments} segments. Pass one k for each.`,
  );
}

/** Checks `k` and the option `capacity`. */
export function raggedRequest(
  call: Call,
  segments: SegmentGrouping,
  input: Extent,
  k: unknown,
  given: number | undefined,
): RaggedRequest {
  const { length: count, deviceCount } = segments.extent;
  if (k instanceof DeviceArray) checkKs(call, k, count);
  else checkWholeNumber(call, "k", k);
  const most = typeof k === "number" ? Math.min(k, input.length) : input.length;
  const room = segments.disjoint || typeof k !== "number" ? input.length : Math.max(input.length, ROOM_FOR_OVERLAP);
  const capacity = given ?? Math.min(count * most, room);
  checkWholeNumber(call, "the option capacity", capacity);
  return {
    segments,
    input,
    k: typeof k === "number" ? most : k,
    wanted: Math.min(most, capacity),
    output: { length: capacity, deviceCount: call.count() },
    offsets: { length: count + 1, deviceCount: deviceCount && call.count() },
  };
}
