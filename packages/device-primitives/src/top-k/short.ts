// Many short lines in each workgroup. Every item finds its rank by counting the better ones in its line.
import { sharedItems, type Key } from "@upsweep/block-primitives";
import { precedes, range } from "@upsweep/collective";
import { u32, type Call } from "@upsweep/core";
import { argument, defineKernel, word, type U32 } from "@upsweep/kernel";
import { forEachSpan, spanCount } from "../engine/tile-loop.ts";
import type { TopKTuning } from "../tuning.ts";
import { deliveryOf, keyWords, type Deliver, type TopKJob } from "./job.ts";
import { inputKeys, keyAt, type Keys } from "./keys.ts";
import type { Line, Lines } from "./lines.ts";

interface ShortParameters {
  keys: Keys;
  lines: Lines;
  deliver: Deliver;
  sorted: boolean;
  /** The items in workgroup memory, and how many of them each line has. */
  room: number;
  lineRoom: U32;
}

const shortKernel = defineKernel("selectShortLines", (k, parameters: ShortParameters) => {
  const { keys, lines, deliver, sorted, room, lineRoom } = parameters;
  const linesAtOnce = word(room).div(lineRoom);
  const like: Key = range(keys.words).map(() => word(0));
  const held = sharedItems(k, "keys", like, room);
  const isChosen = sorted ? undefined : k.shared("chosen", room);

  forEachSpan(k, spanCount(lines.count, linesAtOnce), true, (span) => {
    const firstLine = span.mul(linesAtOnce);
    const slots = lines.count.sub(firstLine).min(linesAtOnce).mul(lineRoom);
    const forEachItem = (body: (line: Line, index: U32, slot: U32) => void): void => {
      const visit = (slot: U32): void => {
        const inSpan = slot.div(lineRoom);
        const [line, index] = [lines.at(firstLine.add(inSpan)), slot.sub(inSpan.mul(lineRoom))];
        k.if(index.lt(line.length), () => body(line, index, slot));
      };
      k.for(k.thread, slots, visit, k.threads);
      k.barrier();
    };

    forEachItem((line, index, slot) => held.store(slot, keyAt(keys, line.start.add(index))));
    forEachItem((line, index, slot) => {
      const [own, first, rank] = [[slot, ...held.load(slot)], slot.sub(index), k.variable(word(0))];
      k.for(first, first.add(line.length), (other) => {
        rank.set(rank.get().add(precedes([other, ...held.load(other)], own).cast(u32)));
        // Threads in lockstep would gain nothing by leaving early.
        if (k.threads === 1) k.breakIf(rank.get().ge(line.wanted));
      });
      const chosen = rank.get().lt(line.wanted);
      if (isChosen === undefined) k.if(chosen, () => deliver(line, rank.get(), index));
      else isChosen.store(slot, chosen.cast(u32));
    });
    if (isChosen === undefined) return;
    forEachItem((line, index, slot) =>
      k.if(isChosen.load(slot).ne(0), () => {
        const place = k.variable(word(0));
        k.for(slot.sub(index), slot, (other) => place.set(place.get().add(isChosen.load(other))));
        deliver(line, place.get(), index);
      }),
    );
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
    { keys: inputKeys(job), lines, deliver: deliveryOf(job), sorted: job.sorted, room, lineRoom: argument(longest) },
  );
}
