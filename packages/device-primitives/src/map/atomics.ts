// Atomic updates of arrays of u32 and i32.
import { i32, sameDType, u32, type DeviceArray } from "@upsweep/core";
import type { Flow, U32, Words } from "@upsweep/kernel";

export type AtomicMethod = "add" | "min" | "max" | "and" | "or" | "xor" | "exchange";

/** Whether the items are words in memory. */
export function hasAtomics({ dtype, source }: DeviceArray): boolean {
  return source.kind === "buffer" && (sameDType(dtype, u32) || sameDType(dtype, i32));
}

/** Updates a word, and gives its previous bits, except for a signed `min` or `max`. */
export function updateAtomically(
  k: Flow,
  words: Words,
  signed: boolean,
  method: AtomicMethod,
  index: U32,
  bits: U32,
): U32 | undefined {
  if (!signed || (method !== "min" && method !== "max")) return words.atomic(method, index, bits);
  // The device's own are unsigned. So swap the value in, and put back whatever better one that displaced:
  // each turn carries a strictly better value than the last, and waits for no other thread.
  const beats = (a: U32, b: U32) => a.bitcast(i32)[method === "min" ? "lt" : "gt"](b.bitcast(i32));
  k.if(beats(bits, words.atomicLoad(index)), () => {
    const carried = k.variable(bits);
    k.loop(() => {
      const offered = carried.get();
      const displaced = words.atomic("exchange", index, offered);
      k.breakIf(beats(displaced, offered).not());
      carried.set(displaced);
    });
  });
  return undefined;
}
