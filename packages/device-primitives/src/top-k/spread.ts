// Radix selection by the whole device, for lines with too many candidates for one workgroup.
// Each line is cut into spans. They count digits until its bucket is settled, tally, and take in input order.
import {
  addTallies,
  blockTake,
  blockTally,
  blockTallyTotal,
  countDigits,
  forEachIndex,
  narrowBucket,
  narrowingsOf,
  sharedCounters,
} from "@upsweep/block-primitives";
import { range } from "@upsweep/collective";
import { u32, type Call, type IndexArray } from "@upsweep/core";
import {
  argument,
  defineKernel,
  defineParameter,
  storageWords,
  word,
  type Parameter,
  type PassedFields,
  type U32,
} from "@upsweep/kernel";
import { zeroWords } from "../engine/clear.ts";
import { fillingGroups } from "../engine/tile-loop.ts";
import type { TopKTuning } from "../tuning/top-k.ts";
import { deliveryOf, keyWords, type Deliver, type Task, type TopKJob } from "./job.ts";
import { inputKeys, itemsPerThread } from "./keys.ts";
import type { LineList } from "./lines.ts";
import type { Plan } from "./plan.ts";
import type { Upper } from "./pyramid.ts";
import {
  BINS,
  DIGIT_BITS,
  lineStage,
  ownSpan,
  tableOf,
  tableWords,
  type Search,
  type Share,
  type Shares,
} from "./search.ts";
import { picksAt } from "./stage.ts";

const countKernel = defineKernel("countCandidates", (k, search: Search) => {
  const { candidates, table } = ownSpan(k, search);
  const counters = sharedCounters(k, "digitCounters", BINS);
  k.if(table.settled.load(0).eq(0), () => countDigits(k, candidates, table.bucket(), DIGIT_BITS, counters));
  k.barrier();
  forEachIndex(k, BINS, (digit) => {
    const count = counters.load(digit);
    k.if(count.ne(0), () => void table.counters.atomic("add", digit, count));
  });
});

const narrowKernel = defineKernel("narrowBucket", (k, search: Search) => {
  const share = search.shares.ofTable(k.group);
  const table = tableOf(search, share);
  const { counters } = table;
  const [bucket, { wanted }] = [table.bucket(), lineStage(k, search, share.line)];
  k.barrier({ storage: true });
  narrowBucket(k, { bucket, wanted, digitBits: DIGIT_BITS, counters }, (narrowed, settled) => {
    table.setBucket(narrowed);
    table.settled.store(0, settled.cast(u32));
  });
  k.barrier({ storage: true });
  forEachIndex(k, BINS, (digit) => counters.store(digit, 0));
});

const tallyKernel = defineKernel("tallyCandidates", (k, search: Search) => {
  const { candidates, span, table } = ownSpan(k, search);
  const { below, inside } = blockTally(k, candidates, table.bucket());
  k.if(k.thread.eq(0), () => [below, inside].forEach((count, at) => table.tallies.store(span.mul(2).add(at), count)));
});

const takeKernel = defineKernel("takeCandidates", (k, parameters: Search & { deliver: Deliver | undefined }) => {
  const { upper, level, deliver } = parameters;
  const { candidates, wanted, indexOf, line, span, table } = ownSpan(k, parameters);
  const own = k.variable({ below: word(0), inside: word(0) });
  k.for(
    k.thread.mul(2),
    span.mul(2),
    (at) => own.set(addTallies(own.get(), { below: table.tallies.load(at), inside: table.tallies.load(at.add(1)) })),
    2 * k.threads,
  );
  const cut = { bucket: table.bucket(), wanted, earlier: blockTallyTotal(k, own.get()) };
  blockTake(k, candidates, cut, (place, position) => {
    if (upper && level) picksAt(upper.picks, line, level).store(place, indexOf(position));
    else deliver?.(line, place, indexOf(position));
  });
});

/** The size of the launches of a search. */
export interface Spread {
  readonly groups: number;
  readonly tables: number;
  readonly threads: number;
}

/** The words that a search needs, all zero. */
export function searchWords({ key }: Task, { groups, tables }: Spread): number {
  return tables * tableWords(keyWords(key)) + 2 * groups;
}

/** Searches one level, and delivers what it takes if that is the input. With no `narrowings` it takes everything. */
export function searchLevel(
  call: Call,
  { groups, tables, threads }: Spread,
  search: PassedFields<Search>,
  narrowings: number,
  deliver: Parameter<Deliver> | undefined,
): void {
  for (let narrowing = 0; narrowing < narrowings; narrowing++) {
    countKernel(call, { groups, threads }, search);
    narrowKernel(call, { groups: tables, threads }, search);
  }
  tallyKernel(call, { groups, threads }, search);
  takeKernel(call, { groups, threads }, { ...search, deliver });
}

export const SPREAD_THREAD_WORDS = 8;

const equalShares = defineParameter((_, { lines, spans }: { lines: LineList; spans: U32 }): Shares => {
  const ofTable = (table: U32): Share => ({ line: lines.at(table), table, firstGroup: table.mul(spans), spans });
  return { tableCount: lines.count, ofTable, ofGroup: (group) => ofTable(group.div(spans)) };
});

function layoutOf(call: Call, job: TopKJob, plan: Plan, threads: number) {
  const { count } = job.lines;
  const items = itemsPerThread(job, SPREAD_THREAD_WORDS);
  const share = Math.max(1, Math.floor(fillingGroups(call) / count));
  const spans = Math.min(Math.ceil(plan.candidates / (threads * items)), share);
  const spread = { groups: count * spans, tables: count, threads };
  return { items, spans, spread, wordsPerLevel: searchWords(job, spread) };
}

/** The words of scratch that {@link selectSpread} needs. */
export function spreadWords(call: Call, job: TopKJob, plan: Plan, { threads }: TopKTuning): number {
  return (plan.depth + 1) * layoutOf(call, job, plan, threads).wordsPerLevel;
}

/** Delivers each line's best items in input order. */
export function selectSpread(
  call: Call,
  job: TopKJob,
  plan: Plan,
  { threads }: TopKTuning,
  { tables, upper }: { tables: IndexArray; upper: PassedFields<Upper> | undefined },
): void {
  const { longest, wanted, lines } = job.lines;
  const { items, spans, spread, wordsPerLevel } = layoutOf(call, job, plan, threads);
  zeroWords(call, tables, tables.length);
  const narrowings = wanted === longest ? 0 : narrowingsOf(job.key.bits, DIGIT_BITS);

  for (const level of range(plan.depth + 1).reverse()) {
    const search = {
      shares: equalShares({ lines, spans: argument(spans) }),
      upper,
      keys: upper && level > 0 ? upper.keys : inputKeys(job),
      level: level > 0 ? argument(level) : undefined,
      keyBits: job.key.bits,
      items,
      tables: storageWords(tables.slice(level * wordsPerLevel), "write"),
    };
    searchLevel(call, spread, search, narrowings, level === 0 ? deliveryOf(job, job.inner) : undefined);
  }
}
