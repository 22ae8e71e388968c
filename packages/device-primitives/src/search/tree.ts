// Evenly spaced samples of a long sorted line, as a tree whose nodes each take one wide load.
//
// Threads search apart, so the cache serves each of their loads by itself, and the number of loads sets the time.
import { computedReader, reader, readOne, writer, type Raw, type Reader } from "@upsweep/collective";
import { u32, type Call, type DeviceArray } from "@upsweep/core";
import { argument, defineParameter, word, type Bool, type Parameter, type U32 } from "@upsweep/kernel";
import { transfer } from "../engine/copy.ts";

export interface SearchTree {
  /** The first and the last place at which the line's first item that is not passed can lie. */
  narrow(isPassed: (item: Raw) => Bool): { from: U32; to: U32 };
}

/** The tree is complete, and its nodes lie level by level. A sample is the last item under a child. */
interface Shape {
  length: U32;
  leaves: U32;
  leafLength: U32;
}

const SAMPLES = 4;
const CHILDREN = SAMPLES + 1;
/** So the samples are at most this part of the line. */
const SHORTEST_LEAF = 20;
const FEWEST_SAMPLED = 2 ** 16;

const samplesOf = defineParameter((k, { items, length, leaves, leafLength }: Shape & { items: Reader }) =>
  computedReader(items.dtype, (index) => {
    const walk = k.variable({ node: index.div(SAMPLES), width: word(1) });
    k.loop(() => {
      const { node, width } = walk.get();
      k.breakIf(node.lt(width));
      walk.set({ node: node.sub(width), width: width.mul(CHILDREN) });
    });
    const { node, width } = walk.get();
    const children = node.mul(CHILDREN).add(index.rem(SAMPLES)).add(1);
    return readOne(
      items,
      children
        .mul(leaves.div(width.mul(CHILDREN)))
        .mul(leafLength)
        .min(length)
        .sub(1),
    );
  }),
);

const searchTree = defineParameter(
  (k, { samples, length, leaves, leafLength }: Shape & { samples: Reader }): SearchTree => ({
    narrow(isPassed) {
      const [nodes, current] = [leaves.div(SAMPLES), k.variable(word(0))];
      k.loop(() => {
        const node = current.get();
        k.breakIf(node.ge(nodes));
        const passed = samples.readRun(node.mul(SAMPLES), SAMPLES).map((sample) => isPassed(sample).cast(u32));
        current.set(passed.reduce((a, b) => a.add(b), node.mul(CHILDREN).add(1)));
      });
      const from = current.get().sub(nodes).mul(leafLength);
      return { from: from.min(length), to: from.add(leafLength).min(length) };
    },
  }),
);

/** Builds the tree, where there are enough needles to repay it. It takes one binding. */
export function plantTree(call: Call, items: DeviceArray, needles: number): Parameter<SearchTree> | undefined {
  const { length } = items;
  if (length < FEWEST_SAMPLED || needles < FEWEST_SAMPLED / 4) return undefined;
  const leaves = CHILDREN ** Math.floor(Math.log(Math.min(length / SHORTEST_LEAF, needles)) / Math.log(CHILDREN));
  const shape = {
    length: argument(length),
    leaves: argument(leaves),
    leafLength: argument(Math.ceil(length / leaves)),
  };
  const samples = call.scratch(items.dtype, leaves - 1);
  transfer(call, samples, samplesOf({ items: reader(items), ...shape }), writer(samples), [samples], { cost: 160 });
  return searchTree({ samples: reader(samples), ...shape });
}
