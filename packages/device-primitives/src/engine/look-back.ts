// Finds what precedes a span in one pass over the array, with bounded waiting.
//
// Spans form windows of one for each thread. The last of a window publishes everything up to and including
// itself; the others publish only their own totals. So a span reads, one slot a thread, the end of the previous
// window and its predecessors in its own. That grouping is fixed, so float results repeat bit for bit.
//
// A workgroup that finds a slot late drops its own span, computes the late one with the same code, and returns.
import { blocked, blockReduce, prepend, type Maybe } from "@upsweep/block-primitives";
import { range, type Semigroup } from "@upsweep/collective";
import { bool, itemAt } from "@upsweep/core";
import {
  constant,
  select,
  withWords,
  word,
  wordsOf,
  type Bool,
  type Builder,
  type Item,
  type U32,
  type Words,
} from "@upsweep/kernel";

/** A span or tile that has been read as far as its total. */
export interface Step<T extends Item> {
  /** The same in every thread. */
  readonly total: T;
  /** Writes the results, given all that came before. */
  finish(prefix: Maybe<T>): void;
}

const READY = 2 ** 31;
const NOT_LATE = 2 ** 32 - 1;

/** Atomics order nothing at other addresses, so each word of a slot has its own flag and 31 bits of the state. */
export function slotWords(stateWords: number): number {
  return stateWords + Math.ceil(stateWords / 31);
}

function publish(slots: Words, span: U32, state: Item): void {
  const words = wordsOf(state);
  const topBits = range(Math.ceil(words.length / 31)).map((piece) =>
    words
      .slice(31 * piece, 31 * (piece + 1))
      .reduce((packed, bits, place) => packed.or(bits.shr(31).shl(place)), word(0)),
  );
  const slot = slots.from(span.mul(slotWords(words.length)));
  [...words, ...topBits].forEach((piece, index) => slot.atomicStore(index, piece.or(READY)));
}

function peek<T extends Item>(slots: Words, span: U32, like: T): { ready: Bool; state: T } {
  const count = wordsOf(like).length;
  const slot = slots.from(span.mul(slotWords(count)));
  const pieces = range(slotWords(count)).map((index) => slot.atomicLoad(index));
  const words = range(count).map((index) => {
    const topBit = itemAt(pieces, count + Math.floor(index / 31))
      .shl(31 - (index % 31))
      .and(READY);
    return itemAt(pieces, index)
      .and(READY - 1)
      .or(topBit);
  });
  return { ready: pieces.reduce((a, b) => a.and(b)).ge(READY), state: withWords(like, words) };
}

/**
 * Visits the span `own` and finishes it. `slots` start at zero. `visit` may be called on earlier spans too,
 * and must only read. Every thread must call it.
 */
export function lookBack<T extends Item>(
  k: Builder,
  slots: Words,
  own: U32,
  patience: number,
  operator: Semigroup<T>,
  visit: (span: U32) => Step<T>,
): void {
  const lastOfWindow = k.threads - 1;
  const isLeader = k.thread.eq(0);
  const firstLate = k.shared("firstLate", 1);
  const current = k.variable(own);
  const attempts = k.variable(word(patience));

  k.loop(() => {
    const span = current.get();
    k.if(isLeader, () => firstLate.atomicStore(0, NOT_LATE));
    const step = visit(span);
    const endsWindow = span.and(lastOfWindow).eq(lastOfWindow);
    k.if(isLeader.and(endsWindow.not()), () => publish(slots, span, step.total));
    k.barrier();

    const first = span.sub(span.and(lastOfWindow)).max(1).sub(1);
    const watched = first.add(k.thread);
    const earlier = k.variable(step.total);
    k.if(watched.lt(span), () => {
      const arrived = k.variable(constant(bool, false));
      k.for(0, attempts.get(), () => {
        const { ready, state } = peek(slots, watched, step.total);
        earlier.set(select(ready, state, step.total));
        arrived.set(ready);
        k.breakIf(ready);
      });
      k.if(arrived.get().not(), () => void firstLate.atomic("min", 0, watched));
    });
    const late = firstLate.loadUniform(0);

    k.if(late.eq(NOT_LATE), () => {
      const value = blockReduce(k, { layout: blocked(k, 1), items: [earlier.get()] }, operator, span.sub(first));
      const prefix = { present: span.ne(0), value };
      k.if(isLeader.and(endsWindow), () => publish(slots, span, prepend(operator, prefix, step.total)));
      k.if(span.eq(own), () => {
        step.finish(prefix);
        k.break();
      });
    });
    current.set(select(late.eq(NOT_LATE), span.add(1).or(lastOfWindow).min(own), late));
    attempts.set(1);
    k.barrier({ storage: true });
  });
}
