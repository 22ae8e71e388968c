// The plainest parameters: a number, an array's words, and a way to report bad input.
import { itemAt, UpsweepError, type DeviceArray, type Explain } from "@upsweep/core";
import { parameter, readArgument, type Parameter } from "./site.ts";
import type { Index, U32 } from "./value.ts";
import { Words } from "./words.ts";

/** A u32 that can change from launch to launch without compiling again. */
export function argument(value: number): Parameter<U32> {
  if (value >>> 0 !== value)
    throw new UpsweepError("argument", `A launch argument must be a whole number from 0 to 2^32 - 1, not ${value}.`);
  return parameter((site) => {
    const index = site.argument(value);
    return () => readArgument(index);
  });
}

/** The raw words of an array that lies in one buffer and whose items are whole words. */
export function storageWords(array: DeviceArray, access: "read" | "write"): Parameter<Words> {
  return parameter((site, name) => {
    site.call.check(name, array);
    if (array.source.kind !== "buffer" || array.dtype.bytes % 4 !== 0) {
      throw new UpsweepError(
        "dtype",
        `${site.call.name}: ${name} must be one buffer of whole words, not a zip or a narrow type.`,
      );
    }
    const { storage, begin } = itemAt(array.regions(), 0);
    site.call.reads(array);
    if (access === "write") site.call.writes(array);
    const index = site.buffer(name, storage, access === "write");
    const start = begin === 0 ? undefined : site.argument(begin / 4);
    return () => new Words({ space: "storage", index }, start === undefined ? 0 : readArgument(start));
  });
}

/** Fails the call's results. Of several threads that raise it, one has its two numbers explained. */
export type Raise = (first: Index, second: Index) => void;

/** Lets a kernel report bad input, which rejects the reads of everything that the call writes. */
export function fault(explain: Explain): Parameter<Raise> {
  return parameter((site) => {
    const { storage, wordOffset } = site.call.fault(explain);
    const index = site.buffer("faults", storage, true);
    const start = site.argument(wordOffset);
    return (k) => (first, second) => {
      const slot = new Words({ space: "storage", index }, readArgument(start));
      k.if(slot.atomic("exchange", 0, 1).eq(0), () => {
        slot.atomicStore(1, first);
        slot.atomicStore(2, second);
      });
    };
  });
}
