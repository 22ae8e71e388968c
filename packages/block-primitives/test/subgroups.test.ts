import { range, readable, semigroup, writable } from "@upsweep/collective";
import { openDevice } from "@upsweep/core";
import { defineKernel, launch, select } from "@upsweep/kernel";
import { describe, expect, test } from "vitest";
import { simulatorBackend } from "../../testing/src/simulator/index.ts";
import * as block from "../src/index.ts";

const ITEMS = 3;

/** Does not commute: keeps the earlier high half, and adds the low halves. */
const operator = semigroup((a, b) => a.and(0xffff0000).or(a.add(b).and(0xffff)));
const fold = (values) => values.reduce((a, b) => ((a & 0xffff0000) | ((a + b) & 0xffff)) >>> 0);
const isHead = (value) => value % 3 === 0;

/** Each has a thread's items on the device, and the lanes of a subgroup on the host. */
const checks = {
  scan: [
    (_, subgroup, [item]) => [block.subgroupScan(subgroup, item, operator)],
    (lanes) => lanes.map((_, lane) => [fold(firsts(lanes).slice(0, lane + 1))]),
  ],
  "exclusive scan": [
    (_, subgroup, [item]) => {
      const { present, value } = block.subgroupExclusiveScan(subgroup, item, operator);
      return [select(present, value, 9)];
    },
    (lanes) => lanes.map((_, lane) => [lane === 0 ? 9 : fold(firsts(lanes).slice(0, lane))]),
  ],
  reduce: [
    (_, subgroup, [item]) =>
      [undefined, Math.min(2, subgroup.width)].map((count) => block.subgroupReduce(subgroup, item, operator, count)),
    (lanes) => lanes.map(() => [fold(firsts(lanes)), fold(firsts(lanes).slice(0, 2))]),
  ],
  "segmented reduce": [
    (_, subgroup, [item]) => [block.subgroupSegmentedReduce(subgroup, item, item.rem(3).eq(0), operator)],
    (lanes) => {
      const segments = [];
      for (const value of firsts(lanes)) {
        if (isHead(value) || segments.length === 0) segments.push([]);
        segments.at(-1).push(value);
      }
      return segments.flatMap((segment) => segment.map(() => [fold(segment)]));
    },
  ],
  broadcast: [
    (_, subgroup, items) => block.subgroupBroadcast(subgroup, items, subgroup.size.sub(1)),
    (lanes) => lanes.map(() => lanes.at(-1)),
  ],
  "exchange to striped": [
    (k, subgroup, items) => block.subgroupExchange(k, subgroup, items, "striped"),
    (lanes) => lanes.map((_, lane) => range(ITEMS).map((slot) => lanes.flat()[slot * lanes.length + lane])),
  ],
  "exchange to blocked": [
    (k, subgroup, items) => block.subgroupExchange(k, subgroup, items, "blocked"),
    (lanes) => range(ITEMS).map((slot) => lanes.map((items) => items[slot])),
  ],
  sort: [
    (k, subgroup, items) => block.subgroupSort(k, subgroup, items, (a, b) => a.shr(29).lt(b.shr(29))),
    (lanes) => lanes.flat().sort((a, b) => (a >>> 29) - (b >>> 29)),
  ],
};
const firsts = (lanes) => lanes.map(([item]) => item);
const chunks = (values, size) =>
  range(Math.ceil(values.length / size)).map((at) => values.slice(at * size, (at + 1) * size));

describe.each([
  { hardware: 32, threads: 64, width: 32 },
  { hardware: 64, threads: 64, width: 8 },
  { hardware: 4, threads: 64, width: 16 },
  { hardware: 32, threads: 43, width: 32 },
  { hardware: undefined, threads: 21, width: 4 },
  { hardware: undefined, threads: 3, width: 1 },
])("$threads threads in logical subgroups of $width, on hardware ones of $hardware", ({ hardware, threads, width }) => {
  test.each(Object.entries(checks))("%s", async (_, [onDevice, onHost]) => {
    using device = openDevice(simulatorBackend({ subgroupWidth: hardware, laneMapping: "shuffled" }));
    const data = range(threads * ITEMS).map((index) => Math.imul(index + 1, 0x85ebca6b) >>> 0);
    const expected = chunks(chunks(data, ITEMS), width).flatMap(onHost).flat();
    const kernel = defineKernel("subgroups", (k, { input, output }) => {
      const results = onDevice(k, block.logicalSubgroup(k, width), input.readRun(k.thread.mul(ITEMS), ITEMS));
      output.writeRun(k.thread.mul(results.length), results);
    });
    const [input, output] = [data.length, expected.length].map((length) =>
      device.array(Uint32Array.from(data.slice(0, length))),
    );
    launch(device, kernel, { groups: 1, threads }, { input: readable(input), output: writable(output) });
    expect([...(await output.read())]).toEqual(expected);
  });
});
