// Ranks the short segments where they are. A workgroup takes one segment for each thread, and packs their items.
import { addition, blocked, blockScan, sharedItems, some } from "@upsweep/block-primitives";
import { itemAt, type Call } from "@upsweep/core";
import { argument, defineKernel, select, word, type Parameter, type U32 } from "@upsweep/kernel";
import { forEachSpan, spanCount } from "../../engine/tile-loop.ts";
import type { TopKTuning } from "../../tuning/top-k.ts";
import { deliveryOf, keyWords, type Task } from "../job.ts";
import { alignedKeys } from "../keys.ts";
import type { LineList } from "../lines.ts";
import { rankLines, type Ranking } from "../short.ts";

const shortKernel = defineKernel("selectShortSegments", (k, parameters: Ranking & { lines: LineList; limit: U32 }) => {
  const { lines, limit, room } = parameters;
  forEachSpan(k, spanCount(lines.count, k.threads), true, (span) => {
    const index = span.mul(k.threads).add(k.thread);
    const { start, wanted, output, ...line } = lines.at(index.min(lines.count.sub(1)));
    const length = select(index.lt(lines.count).and(wanted.ne(0)).and(line.length.le(limit)), line.length, 0);
    const scan = blockScan(k, { layout: blocked(k, 1), items: [length] }, addition);
    const first = itemAt(scan.exclusive(some(word(0))).items, 0).value;

    const own = { start, length, wanted, output };
    const [batch, firsts] = [sharedItems(k, "segments", own, k.threads), k.shared("firstItems", k.threads)];
    const [owners, cut] = [k.shared("owners", room), k.shared("cut", 1)];
    batch.store(k.thread, own);
    firsts.store(k.thread, first);
    const ownerOf = (item: U32): U32 => {
      let owner = word(0);
      for (let step = k.threads / 2; step >= 1; step /= 2)
        owner = select(firsts.load(owner.add(step)).le(item), owner.add(step), owner);
      return owner;
    };

    // Each round takes as many whole segments as the room holds.
    const done = k.variable(word(0));
    k.loop(() => {
      const base = done.get();
      const full = base.add(room);
      k.if(first.le(full).and(full.lt(first.add(length))), () => cut.store(0, first));
      k.if(k.thread.eq(0).and(scan.total.le(full)), () => cut.store(0, scan.total));
      done.set(cut.loadUniform(0));
      const slots = done.get().sub(base);
      k.breakIf(slots.eq(0));
      k.for(k.thread, slots, (slot) => owners.store(slot, ownerOf(base.add(slot))), k.threads);
      rankLines(k, parameters, word(1), (body) => {
        const visit = (slot: U32): void => {
          const owner = owners.load(slot);
          const held = { ...batch.load(owner), index: span.mul(k.threads).add(owner), stride: word(1) };
          body(held, base.add(slot).sub(firsts.load(owner)), slot);
        };
        k.for(k.thread, slots, visit, k.threads);
      });
    });
  });
});

/** The words that describe a thread's segment, and a scan's. */
const WORDS_PER_THREAD = 7;

function roomOf({ capabilities }: Call, { key }: Task, { threads }: TopKTuning): number {
  const free = Math.floor(capabilities.workgroupBytes / 4) - WORDS_PER_THREAD * threads - 8;
  return Math.max(Math.min(Math.floor(free / (keyWords(key) + 2)), 1024), 0);
}

/** The longest segment that is short. */
export function shortLimit(call: Call, task: Task, tuning: TopKTuning): number {
  return Math.min(tuning.shortLine, roomOf(call, task, tuning));
}

/** There are at most `count` lines. */
export function selectShortSegments(
  call: Call,
  task: Task,
  lines: Parameter<LineList>,
  count: number,
  tuning: TopKTuning,
): void {
  const [{ threads }, limit] = [tuning, shortLimit(call, task, tuning)];
  const groups = limit === 0 ? 0 : Math.min(Math.ceil(count / threads), call.capabilities.maxGroups);
  shortKernel(
    call,
    { groups, threads },
    {
      keys: alignedKeys(task, 1),
      lines,
      deliver: deliveryOf(task),
      sorted: task.sorted,
      room: roomOf(call, task, tuning),
      limit: argument(limit),
    },
  );
}
