// Steps that reach memory, each checked for its range, for races and for unwritten words.
import { evaluate, spellAtomic } from "@upsweep/backend-cpu";
import { itemAt } from "@upsweep/core";
import type { Atomic, AtomicOperation, Load, NarrowStore, Store } from "@upsweep/ir";
import type { Columns } from "./columns.ts";
import { Access, NOBODY } from "./history.ts";
import type { Step } from "./program.ts";
import { checkWritten } from "./unwritten.ts";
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

const ACCESS_NAMES = ["a write", "a read", "an atomic", "an atomic or narrow store"];

function checkRace(group: Workgroup, area: Area, word: number, thread: number, access: Access): void {
  const { history, launchHistory, phase } = area;
  if (history === undefined) return;
  const rival = history.note(access, word, thread, phase);
  const rivalGroup = launchHistory?.note(access, word, group.index, group.launchPhase) ?? NOBODY;
  if (rival === NOBODY && rivalGroup === NOBODY) return;
  const threads = rival === group.size ? "other threads" : `thread ${group.program.localIndices[rival]}`;
  const groups = rivalGroup === group.launch.groups ? "other workgroups" : `workgroup ${rivalGroup}`;
  const clash =
    rival === NOBODY
      ? `after an access by ${groups} in the same launch`
      : `with no barrier after an access by ${threads}`;
  throw group.fault(`has a data race on ${area.name}[${word - area.offset}]: ${ACCESS_NAMES[access]} ${clash}`, thread);
}

const AS_INDEX = "takes an index from it";

/** Loads words. */
export function loadStep(
  { memory, index, results }: Pick<Load, "memory" | "index" | "results">,
  columns: Columns,
): Step {
  const [indices, targets] = [columns.of(index), results.map(columns.of)];
  return (group, threads) => {
    const { words, taints } = group;
    const area = group.area(memory);
    checkWritten(group, indices, threads, AS_INDEX);
    for (const thread of threads) {
      const start = locate(group, area, words[indices + thread] ?? 0, targets.length, thread);
      for (let word = 0; word < targets.length; word++) {
        const register = (targets[word] ?? 0) + thread;
        checkRace(group, area, start + word, thread, Access.read);
        words[register] = area.words[start + word] ?? 0;
        if (taints.active || area.states[start + word] !== area.written) {
          taints.origins[register] = taints.ofWord(area, start + word, thread);
        }
      }
    }
  };
}

/** Stores words. A store that owns its quad counts as a write of all four words. */
export function storeStep({ memory, index, values, ownsQuad }: Store, columns: Columns): Step {
  const [indices, sources] = [columns.of(index), values.map(columns.of)];
  const claimed = ownsQuad && memory.space === "storage" ? 4 : sources.length;
  return (group, threads) => {
    const { words, taints } = group;
    const area = group.area(memory);
    checkWritten(group, indices, threads, AS_INDEX);
    if (memory.space === "storage" && taints.active) {
      for (const source of sources) checkWritten(group, source, threads, `stores the result in ${area.name}`);
    }
    for (const thread of threads) {
      const start = locate(group, area, words[indices + thread] ?? 0, sources.length, thread);
      for (let word = 0; word < claimed; word++)
        checkRace(group, area, (start & -claimed) + word, thread, Access.write);
      for (let word = 0; word < sources.length; word++) {
        const register = (sources[word] ?? 0) + thread;
        const origin = taints.active ? (taints.origins[register] ?? 0) : 0;
        area.words[start + word] = words[register] ?? 0;
        area.states[start + word] = origin === 0 ? area.written : -origin;
      }
    }
  };
}

/** Stores part of a word. Neighbours may store the other parts, so it races only with plain writes. */
export function narrowStoreStep({ memory, index, value, bits }: NarrowStore, columns: Columns): Step {
  const [indices, values] = [columns.of(index), columns.of(value)];
  return (group, threads) => {
    const area = group.area(memory);
    const buffer = itemAt(group.launch.buffers, memory.index);
    const units = bits === 8 ? buffer.bytes : buffer.halves;
    checkWritten(group, indices, threads, AS_INDEX);
    checkWritten(group, values, threads, `stores the result in ${area.name}`);
    for (const thread of threads) {
      const unit = (group.words[indices + thread] ?? 0) >>> 0;
      const word = locate(group, area, unit >>> (bits === 8 ? 2 : 1), 1, thread);
      checkRace(group, area, word, thread, Access.touch);
      area.states[word] = area.written;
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
  // Without narrow stores, an `and` and an `or` write part of a word whose other parts may be unwritten or in use.
  const isPartial = memory.space === "storage" && (operation === "and" || operation === "or");
  const access = operation === "load" || isPartial ? Access.touch : Access.update;
  const needsPrevious = !["load", "store", "exchange", "and"].includes(operation);
  return (group, threads) => {
    const { words, program, taints } = group;
    const area = group.area(memory);
    checkWritten(group, indices, threads, AS_INDEX);
    checkWritten(group, values, threads, "gives it to an atomic");
    const isShuffled = target !== undefined && program.settings.atomicOrder === "shuffled";
    for (const thread of isShuffled ? program.chance.shuffled(threads) : threads) {
      const word = locate(group, area, words[indices + thread] ?? 0, 1, thread);
      checkRace(group, area, word, thread, access);
      const origin = needsPrevious || target !== undefined ? taints.ofWord(area, word, thread) : 0;
      if (needsPrevious && origin !== 0) throw group.fault(taints.complaint(origin, "updates it atomically"), thread);
      if (target !== undefined) taints.origins[target + thread] = origin;
      if (operation !== "load") area.states[word] = area.written;
      const previous = area.words[word] ?? 0;
      area.words[word] = update(previous, words[values + thread] ?? 0);
      if (target !== undefined) words[target + thread] = previous;
    }
  };
}
