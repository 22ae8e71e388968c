// Counters in workgroup memory, one for each digit.
import { range, type Semigroup } from "@upsweep/collective";
import { word, type Bool, type Builder, type Index, type U32, type Words } from "@upsweep/kernel";

/** Adds u32 values. */
export const addition: Semigroup<U32> = { combine: (a, b) => a.add(b), commutative: true };

/** `length` shared words, all zero. Every thread must call it. */
export function sharedCounters(k: Builder, name: string, length: number): Words {
  const counters = k.shared(name, length);
  forEachIndex(k, length, (index) => counters.store(index, 0));
  k.barrier();
  return counters;
}

/** Adds one to a shared counter, and gives what it held. */
export function increment(k: Builder, counters: Words, index: Index): U32 {
  if (k.threads > 1) return counters.atomic("add", index, 1);
  const before = counters.load(index);
  counters.store(index, before.add(1));
  return before;
}

const MOST_UNROLLED = 16;

/** Shares the indices below `length` among the threads. `turn` counts the indices of one thread. */
export function forEachIndex(k: Builder, length: number, body: (index: U32, turn: U32) => void): void {
  const turns = Math.ceil(length / k.threads);
  const take = (turn: U32): void => {
    const index = turn.mul(k.threads).add(k.thread);
    if (length % k.threads === 0) body(index, turn);
    else k.if(index.lt(length), () => body(index, turn));
  };
  if (turns <= MOST_UNROLLED) range(turns).map(word).forEach(take);
  else k.for(0, turns, take);
}

/** Whether `test`, which runs after a barrier, holds in any thread. The result may guard barriers. Every thread must call it. */
export function anyThread(k: Builder, test: () => Bool): Bool {
  return k.phase(() => {
    const flag = k.shared("anyThread", 1);
    k.if(k.thread.eq(0), () => flag.atomicStore(0, 0));
    k.barrier();
    k.if(test(), () => flag.atomicStore(0, 1));
    return flag.loadUniform(0).ne(0);
  });
}
