// Many short lines in each workgroup. Every item finds its rank by counting the better ones in its line.
import { sharedItems, type Key } from "@upsweep/block-primitives";
import { precedes, range } from "@upsweep/collective";
import { u32, type Call } from "@upsweep/core";
import { argument, defineKernel, word, type Builder, type U32 } from "@upsweep/kernel";
import { forEachSpan, spanCount } from "../engine/tile-loop.ts";
import type { TopKTuning } from "../tuning/top-k.ts";
import { deliveryOf, keyWords, type Deliver, type TopKJob } from "./job.ts";
import { inputKeys, keyAt, type Keys } from "./keys.ts";
import type { Line, Lines } from "./lines.ts";
import { placeIn } from "./stage.ts";

/** How a workgroup ranks short lines. */
export interface Ranking {
  keys: Keys;
  deliver: Deliver;
  sorted: boolean;
  /** The items in workgroup memory. */
  room: number;
}

/** Runs `body` in some thread on each item that is held, with its index in its line and its slot in the room. */
export type ForEachHeld = (body: (line: Line, index: U32, slot: U32) => void) => void;

/** Some shader compilers unroll no loop of unknown length, whose upkeep then costs more than a comparison. */
const UNROLLED = 8;

/** Delivers the best of lines whose items take slots `step` apart. Every thread must call it. */
export function rankLines(
  k: Builder,
  { keys, deliver, sorted, room }: Ranking,
  step: U32,
  forEachHeld: ForEachHeld,
): void {
  const like: Key = range(keys.words).map(() => word(0));
  const held = sharedItems(k, "keys", like, room);
  const isChosen = sorted ? undefined : k.shared("chosen", room);
  const forEachItem: ForEachHeld = (body) => {
    forEachHeld(body);
    k.barrier();
  };

  forEachItem((line, index, slot) => held.store(slot, keyAt(keys, placeIn(line, index))));
  forEachItem((line, index, slot) => {
    const [own, first, rank] = [[slot, ...held.load(slot)], slot.sub(index.mul(step)), k.variable(word(0))];
    const compare = (other: U32): void => {
      rank.set(rank.get().add(precedes([other, ...held.load(other)], own).cast(u32)));
      // Threads in lockstep would gain nothing by leaving early.
      if (k.threads === 1) k.breakIf(rank.get().ge(line.wanted));
    };
    const rest = first.add(line.length.sub(line.length.rem(UNROLLED)).mul(step));
    k.for(
      first,
      rest,
      (other) => range(UNROLLED).forEach((at) => compare(other.add(step.mul(at)))),
      step.mul(UNROLLED),
    );
    k.for(rest, first.add(line.length.mul(step)), compare, step);
    const chosen = rank.get().lt(line.wanted);
    if (isChosen === undefined) k.if(chosen, () => deliver(line, rank.get(), index));
    else isChosen.store(slot, chosen.cast(u32));
  });
  if (isChosen === undefined) return;
  forEachItem((line, index, slot) =>
    k.if(isChosen.load(slot).ne(0), () => {
      const place = k.variable(word(0));
      k.for(slot.sub(index.mul(step)), slot, (other) => place.set(place.get().add(isChosen.load(other))), step);
      deliver(line, place.get(), index);
    }),
  );
}

const shortKernel = defineKernel("selectShortLines", (k, parameters: Ranking & { lines: Lines; lineRoom: U32 }) => {
  const { lines, room, lineRoom } = parameters;
  const linesAtOnce = word(room).div(lineRoom);
  forEachSpan(k, spanCount(lines.count, linesAtOnce), true, (span) => {
    const firstLine = span.mul(linesAtOnce);
    const lineCount = lines.count.sub(firstLine).min(linesAtOnce);
    // Slots follow memory, so columns take turns.
    const [step, period] = lines.areColumns ? [lineCount, lineCount] : [word(1), lineRoom];
    rankLines(k, parameters, step, (body) => {
      const visit = (slot: U32): void => {
        const major = slot.div(period);
        const minor = slot.sub(major.mul(period));
        const [line, index] = [
          lines.at(firstLine.add(lines.areColumns ? minor : major)),
          lines.areColumns ? major : minor,
        ];
        k.if(index.lt(line.length), () => body(line, index, slot));
      };
      k.for(k.thread, lineCount.mul(lineRoom), visit, k.threads);
    });
  });
});

function roomOf({ capabilities }: Call, { key }: TopKJob): number {
  return Math.min(Math.floor(capabilities.workgroupBytes / 4 / (keyWords(key) + 1)), 1024);
}

export function areLinesShort(call: Call, job: TopKJob, { shortLine }: TopKTuning): boolean {
  return job.lines.longest <= Math.min(shortLine, roomOf(call, job));
}

export function selectShort(call: Call, job: TopKJob, { threads }: TopKTuning): void {
  const { count, longest, lines } = job.lines;
  const room = roomOf(call, job);
  shortKernel(
    call,
    { groups: Math.min(Math.ceil(count / Math.floor(room / longest)), call.capabilities.maxGroups), threads },
    {
      keys: inputKeys(job),
      lines,
      deliver: deliveryOf(job, job.inner),
      sorted: job.sorted,
      room,
      lineRoom: argument(longest),
    },
  );
}
