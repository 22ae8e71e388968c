import { u32 } from "@upsweep/core";
import type { Bool, Builder, U32 } from "@upsweep/kernel";
import { isSingleKey, narrowBucket, narrowingsOf, type Bucket } from "./bucket.ts";
import { blockBounds, blockTake, countDigits, type Candidates, type Take } from "./candidates.ts";
import { sharedCounters } from "./counters.ts";
import { sharedItems } from "./shared-items.ts";

/** What `blockTopK` selects. */
export interface BlockTopKOptions {
  /** No more than there are candidates. */
  readonly wanted: U32;
  /** A bucket that is known to hold every wanted key. It saves a pass, and more if it is narrow. */
  readonly within?: Bucket | undefined;
  /** The bits that one pass settles, if their counters fit in workgroup memory. Default 11. */
  readonly digitBits?: number | undefined;
}

/**
 * Takes the least candidates; of equal ones, those at the lowest positions. Gives a bucket that holds the
 * greatest of them. Every thread must call it.
 */
export function blockTopK(k: Builder, candidates: Candidates, options: BlockTopKOptions, take: Take): Bucket {
  const { wanted, within = blockBounds(k, candidates), digitBits = 11 } = options;
  const bucket = settleBucket(k, candidates, wanted, within, digitBitsFor(k, candidates, digitBits));
  blockTake(k, candidates, { bucket, wanted }, take);
  return bucket;
}

/** Wider digits save passes, and cost a longer scan of their counters in each. */
function digitBitsFor(k: Builder, { words }: Candidates, mostDigitBits: number): number {
  const counterRoom = k.freeWords - k.threads - 2 * words - 2;
  return Math.max(Math.min(mostDigitBits, Math.floor(Math.log2(counterRoom))), Math.floor(Math.log2(k.threads)), 1);
}

function settleBucket(k: Builder, candidates: Candidates, wanted: U32, within: Bucket, digitBits: number): Bucket {
  return k.phase(() => {
    const current = sharedItems(k, "bucket", within, 1);
    const isSettled = k.shared("settled", 1);
    const announce = (bucket: Bucket, settled: Bool): void => {
      current.store(0, bucket);
      isSettled.store(0, settled.cast(u32));
    };
    const takesAll = candidates.end.sub(candidates.begin).le(wanted);
    k.if(k.thread.eq(0), () => announce(within, takesAll.or(isSingleKey(within))));
    k.for(0, narrowingsOf(32 * candidates.words, digitBits), () => {
      k.breakIf(isSettled.loadUniform(0).ne(0));
      const bucket = current.load(0);
      k.phase(() => {
        const counters = sharedCounters(k, "digitCounters", 2 ** digitBits);
        countDigits(k, candidates, bucket, digitBits, counters);
        k.barrier();
        narrowBucket(k, { bucket, wanted, digitBits, counters }, announce);
      });
    });
    return current.load(0);
  });
}
