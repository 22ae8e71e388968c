// Finds where the buckets begin and end that the top passes left, at one item of each span. Where they are expected
// to be in order already, it checks that instead.
import { forEachHalvedStep } from "@upsweep/block-primitives";
import {
  lengthOf,
  precedes,
  range,
  reader,
  readOne,
  type Extent,
  type KeyEncoder,
  type RadixKey,
  type Reader,
} from "@upsweep/collective";
import { bool, itemAt, u32, type Call, type IndexArray } from "@upsweep/core";
import { constant, defineKernel, select, storageWords, type Bool, type U32, type Words } from "@upsweep/kernel";
import { forEachItem, itemGrid, spanCount } from "../../engine/tile-loop.ts";
import type { BucketTuning } from "../../tuning/radix.ts";
import { roundedAt } from "../digits.ts";
import type { Spares } from "../job.ts";
import { passCount, planTable, type PlanShape, type PlanTable } from "../plan.ts";

/** A sort whose top digits may be in order, in its result. */
export interface BucketJob {
  readonly extent: Extent;
  readonly key: RadixKey;
  readonly result: Spares;
  readonly tuning: BucketTuning;
}

export interface FoundBuckets extends BucketJob {
  /** For each span, the start and the end of the bucket that has its first item. Then the array's length. */
  readonly bounds: IndexArray;
  /** A count of zero, and room to list each tile with {@link LEFTOVER_WORDS}. */
  readonly leftovers: IndexArray;
}

export const LEFTOVER_WORDS = 3;
const CHECKED_BY_THREAD = 256;

/** A tile is a span with each end moved back to the start of a bucket, so it needs some room to spare. */
export const spanOfBuckets = ({ threads, items }: BucketTuning): number => Math.ceil((7 * threads * items) / 8);

/** What the kernels over buckets share. */
export interface BucketParameters {
  encoder: KeyEncoder;
  length: U32;
  tuning: BucketTuning;
  plans: PlanTable;
  bounds: Words;
  leftovers: Words;
}

const boundsKernel = defineKernel(
  "findBuckets",
  (k, { keys, encoder, length, tuning, plans, bounds, leftovers }: BucketParameters & { keys: Reader }) => {
    const [span, capacity] = [spanOfBuckets(tuning), tuning.threads * tuning.items];
    const cut = plans.cut.load(0);
    const expectsOrder = plans.expectsOrder.load(0).ne(0);
    const spans = select(cut.eq(0).or(expectsOrder), 0, spanCount(length, span));
    const sortByEveryDigit = (): void => {
      for (const pass of range(passCount(plans.shape)).slice(plans.shape.mostTopPasses))
        plans.lengths.atomicStore(pass, length);
    };
    const bucketAt = (index: U32): U32[] => roundedAt(encoder(readOne(keys, index)), cut);
    k.if(k.group.or(k.thread).eq(0), () => {
      leftovers.store(0, 0);
      bounds.store(spans.mul(2), length);
    });

    forEachItem(k, spans, (index) => {
      const middle = index.mul(span);
      const bucket = bucketAt(middle);
      const isInside = (other: U32): Bool =>
        bucketAt(other)
          .map((bits, at) => bits.eq(itemAt(bucket, at)))
          .reduce((a, b) => a.and(b));
      const known = k.variable({ first: middle, last: middle });
      forEachHalvedStep(k, capacity, (step) => {
        const { first, last } = known.get();
        const [earlier, later] = [first.max(step).sub(step), last.add(step).min(length.sub(1))];
        known.set({ first: select(isInside(earlier), earlier, first), last: select(isInside(later), later, last) });
      });
      const { first, last } = known.get();
      bounds.store(index.mul(2), first);
      bounds.store(index.mul(2).add(1), last.add(1));
      k.if(last.sub(first).ge(capacity), sortByEveryDigit);
    });

    const descends = k.variable(constant(bool, false));
    forEachItem(k, select(expectsOrder, length, 0), (index) => {
      const keyAt = (at: U32): U32[] => encoder(readOne(keys, at));
      descends.set(descends.get().or(precedes(keyAt(index), keyAt(index.max(1).sub(1)))));
    });
    k.if(descends.get(), sortByEveryDigit);
  },
);

/** If a bucket is too large or out of order after all, this turns on the passes that sort by every digit. */
export function findBuckets(call: Call, job: BucketJob, table: IndexArray, shape: PlanShape): FoundBuckets {
  const { extent, key, result, tuning } = job;
  const spans = Math.ceil(extent.length / spanOfBuckets(tuning));
  const [bounds, leftovers] = [call.scratch(u32, 2 * spans + 1), call.scratch(u32, 1 + 2 * spans * LEFTOVER_WORDS)];
  boundsKernel(call, itemGrid(call, Math.ceil(extent.length / CHECKED_BY_THREAD)), {
    keys: reader(result.keys),
    encoder: key.encoder,
    length: lengthOf(extent),
    tuning,
    plans: planTable({ words: storageWords(table, "write"), shape }),
    bounds: storageWords(bounds, "write"),
    leftovers: storageWords(leftovers, "write"),
  });
  return { ...job, bounds, leftovers };
}
