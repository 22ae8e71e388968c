// Steps that reach memory, each checked for its range and for races.
import { evaluate, spellAtomic } from "@upsweep/backend-cpu";
import { itemAt } from "@upsweep/core";
import type { Atomic, AtomicOperation, Load, NarrowStore, Store } from "@upsweep/ir";
import type { Columns } from "./columns.ts";
import { NOBODY } from "./history.ts";
import type { Step } from "./program.ts";
import type { Area, Workgroup } from "./workgroup.ts";

/** Where a thread's access of `width` words at `index` starts in the area's words. */
function locate(group: Workgroup, area: Area, index: number, width: number, thread: number): number {
  if (index < 0 || index > area.length - width || (index & (width - 1)) !== 0) {
    const place = `${area.name}[${index >>> 0}]`;
    const complaint =
      index % width === 0
        ? `reaches ${place}, out of its range of ${area.length} words`
        : `reaches ${width} words at ${place}, which is not aligned`;
    throw group.fault(complaint, thread);
  }
  return area.offset + area.stride * thread + index;
}

function checkRace(group: Workgroup, area: Area, word: number, thread: number, isWrite: boolean): void {
  const { history, phase } = area;
  if (history === undefined) return;
  const rival = isWrite ? history.write(word, thread, phase) : history.visit(word, thread, phase);
  if (rival === NOBODY) return;
  const other = rival === group.size ? "other threads" : `thread ${group.program.localIndices[rival]}`;
  const access = `${isWrite ? "a write" : "a read or atomic"} with no barrier after an access by ${other}`;
  throw group.fault(`has a data race on ${area.name}[${word - area.offset}]: ${access}`, thread);
}

/** Loads words. */
export function loadStep(
  { memory, index, results }: Pick<Load, "memory" | "index" | "results">,
  columns: Columns,
): Step {
  const [indices, targets] = [columns.of(index), results.map(columns.of)];
  return (group, threads) => {
    const { words } = group;
    const area = group.area(memory);
    for (const thread of threads) {
      const start = locate(group, area, words[indices + thread] ?? 0, targets.length, thread);
      for (let word = 0; word < targets.length; word++) {
        checkRace(group, area, start + word, thread, false);
        words[(targets[word] ?? 0) + thread] = area.words[start + word] ?? 0;
      }
    }
  };
}

/** Stores words. A store that owns its quad counts as a write of all four words. */
export function storeStep({ memory, index, values, ownsQuad }: Store, columns: Columns): Step {
  const [indices, sources] = [columns.of(index), values.map(columns.of)];
  const claimed = ownsQuad && memory.space === "storage" ? 4 : sources.length;
  return (group, threads) => {
    const { words } = group;
    const area = group.area(memory);
    for (const thread of threads) {
      const start = locate(group, area, words[indices + thread] ?? 0, sources.length, thread);
      for (let word = 0; word < claimed; word++) checkRace(group, area, (start & -claimed) + word, thread, true);
      for (let word = 0; word < sources.length; word++) {
        area.words[start + word] = words[(sources[word] ?? 0) + thread] ?? 0;
      }
    }
  };
}

/** Stores part of a word. Neighbours may store the other parts, so it races only as an atomic would. */
export function narrowStoreStep({ memory, index, value, bits }: NarrowStore, columns: Columns): Step {
  const [indices, values] = [columns.of(index), columns.of(value)];
  return (group, threads) => {
    const area = group.area(memory);
    const buffer = itemAt(group.launch.buffers, memory.index);
    const units = bits === 8 ? buffer.bytes : buffer.halves;
    for (const thread of threads) {
      const unit = (group.words[indices + thread] ?? 0) >>> 0;
      checkRace(group, area, locate(group, area, unit >>> (bits === 8 ? 2 : 1), 1, thread), thread, false);
      units[unit] = group.words[values + thread] ?? 0;
    }
  };
}

type Update = (previous: number, value: number) => number;

const updates = new Map<AtomicOperation, Update>();

/** Runs an atomic for one thread after another. */
export function atomicStep({ operation, memory, index, value, result }: Atomic, columns: Columns): Step {
  const update =
    updates.get(operation) ??
    evaluate<Update>(`return (previous, value) => ${spellAtomic(operation, "previous", "value")};`);
  updates.set(operation, update);
  const [indices, values] = [columns.of(index), columns.of(value ?? index)];
  const target = result === undefined ? undefined : columns.of(result);
  return (group, threads) => {
    const { words, program } = group;
    const area = group.area(memory);
    const isShuffled = target !== undefined && program.settings.atomicOrder === "shuffled";
    for (const thread of isShuffled ? program.chance.shuffled(threads) : threads) {
      const word = locate(group, area, words[indices + thread] ?? 0, 1, thread);
      checkRace(group, area, word, thread, false);
      const previous = area.words[word] ?? 0;
      area.words[word] = update(previous, words[values + thread] ?? 0);
      if (target !== undefined) words[target + thread] = previous;
    }
  };
}
