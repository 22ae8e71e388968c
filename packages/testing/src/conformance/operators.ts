// Users' operators: their order of operands, what they may see and capture, and when they compile.
import { range, type Combine } from "@upsweep/collective";
import { f32, u32, type Device, type IndexArray, type ScalarType } from "@upsweep/core";
import { reduce, scan, sort } from "@upsweep/device-primitives";
import { select, uniform } from "@upsweep/kernel";
import * as check from "../harness/index.ts";
import { expectEqual, expectRejection, expectValues, serialScan, useTinyTiles, type Case } from "../harness/index.ts";
import { Affine, affineMaps, compose, composeOnHost } from "./reduction-inputs.ts";

const upload = (device: Device, values: readonly number[]): IndexArray => device.array(values, { dtype: u32 });

async function checkComposition(device: Device, length: number): Promise<void> {
  const maps = affineMaps(length);
  const [x, expected] = [maps.upload(device), serialScan(maps.values(), composeOnHost)];
  await expectValues(scan(x, compose), expected, `The scan of ${length} maps`);
  await expectValues(reduce(x, compose), expected.slice(-1), `The reduction of ${length} maps`);
}

const orderCases: Case[] = [
  {
    name: "an operator that does not commute, around each change of algorithm",
    tiers: ["core"],
    async run(device) {
      const lengths = check.edgeLengths(device, (length) => scan(device.empty(Affine, length), compose));
      for (const length of lengths) await checkComposition(device, length);
    },
  },
  {
    name: "an operator that does not commute, over three full-size tiles",
    tiers: ["paths"],
    async run(device) {
      const lengths = check.edgeLengths(device, (length) => scan(device.empty(Affine, length), compose), {
        changes: 1,
      });
      await checkComposition(device, Math.max(...lengths) + 77);
    },
  },
  {
    name: "an operator that does not commute, over many tiles",
    tiers: ["core", "paths"],
    run: async (device) => checkComposition(device, useTinyTiles(device).manyTiles),
  },
  {
    name: "an operator gets (earlier, later)",
    async run(device) {
      for (const length of [1, 2, 1537, 20_001]) {
        const x = upload(device, range(length + 1).slice(1));
        await expectValues(
          reduce(x, (_, later) => later),
          [length],
        );
        await expectValues(
          reduce(x, (earlier) => earlier),
          [1],
        );
      }
    },
  },
  {
    name: "initial comes first, once, from the host or the device",
    tiers: ["core"],
    async run(device) {
      const maps = affineMaps(5 * useTinyTiles(device).tile + 1);
      const [x, initial] = [maps.upload(device), { scale: 3, shift: 5 }];
      const onDevice = device.array([{ scale: 0, shift: 0 }, initial], { dtype: Affine }).slice(1);
      const options = { initial, exclusive: true, reverse: true };
      await expectValues(scan(x, compose, options), serialScan(maps.values(), composeOnHost, options));
      const expected = serialScan(maps.values(), composeOnHost, { initial });
      await expectValues(scan(x, compose, { initial: onDevice }), expected);
      await expectValues(reduce(x, compose, { initial }), expected.slice(-1));
      await expectValues(reduce(x.slice(0, 0), compose, { initial }), [initial]);
    },
  },
  {
    name: "an operator's identity starts exclusive scans, and stands for empty input and NaN",
    async run(device) {
      const x = device.array([2, NaN, 3], { dtype: f32 });
      const combine: Combine<typeof f32> = (a, b) => a.mul(b);
      const operator = { combine, identity: 1, commutative: true };
      await expectValues(scan(x, operator, { exclusive: true, skipNaN: true }), [1, 2, 2]);
      await expectValues(reduce(x, operator, { skipNaN: true }), [6]);
      await expectValues(reduce(x.slice(3), operator), [1]);
    },
  },
  {
    name: "an operator sees only values made from the input",
    tiers: ["core", "paths"],
    async run(device) {
      // Any operand but 8 is an index out of range, which fails the read even if the result is discarded.
      const eight = upload(device, [8]);
      const least: Combine<ScalarType<"u32">> = (a, b) => eight.at(a.sub(8)).min(eight.at(b.sub(8)));
      const { tile } = useTinyTiles(device);
      for (const length of [1, tile + 1, 1537]) {
        const eights = range(length).fill(8);
        await expectValues(scan(upload(device, eights), least), eights);
        await expectValues(reduce(upload(device, eights), least), [8]);
      }
      await expectValues(reduce(check.counted(upload(device, range(1537)), 0), least, { initial: 8 }), [8]);
    },
  },
];

const captureCases: Case[] = [
  {
    name: "an inline operator compiles once, and a captured number is never stale",
    async run(device) {
      const x = upload(device, [5, 6, 7]);
      const sumModulo = (modulus: number): IndexArray => reduce(x, (a, b) => a.add(b).rem(modulus));
      for (const modulus of [11, 13, 11]) await expectValues(sumModulo(modulus), [18 % modulus]);
      expectEqual(
        check.compilationsOf(device, () => range(20).map(() => sumModulo(13))),
        0,
        "Compilations",
      );
    },
  },
  {
    name: "a uniform changes without compiling, and each call keeps its own value",
    tiers: ["core"],
    async run(device) {
      const [x, modulus, masks] = [upload(device, [5, 6, 7]), uniform(2), uniform([0, 0])];
      const call = (value: number): [IndexArray, IndexArray] => {
        modulus.set(value);
        masks.set([0, value]);
        return [reduce(x, (a, b) => a.add(b).rem(modulus)), sort(x, { by: (item) => item.xor(masks.at(1)) })];
      };
      call(3);
      const results: [number, IndexArray, IndexArray][] = [];
      const compiled = check.compilationsOf(device, () =>
        [7, 10, 13].map((value) => results.push([value, ...call(value)])),
      );
      expectEqual(compiled, 0, "Compilations");
      for (const [value, total, sorted] of results) {
        await expectValues(total, [18 % value]);
        await expectValues(
          sorted,
          [5, 6, 7].sort((a, b) => (a ^ value) - (b ^ value)),
        );
      }
    },
  },
  {
    name: "callbacks read other arrays with at",
    async run(device) {
      const length = useTinyTiles(device).manySortTiles;
      const weights = check.generate(f32, length, "small");
      const [table, ids] = [check.guarded(device, weights, 3).view, upload(device, range(length))];
      const order = check.sortedIndices(weights);
      await expectValues(sort(ids, { by: (id) => table.at(id) }), order);
      await expectValues(
        reduce(ids, (a, b) => select(table.at(b).lt(table.at(a)), b, a)),
        order.slice(0, 1),
      );
      const reversed = range(length).reverse();
      const self = upload(device, reversed);
      await expectValues(sort(self, { by: (id) => self.at(id), out: self }), reversed, "A sort that reads its own out");
    },
  },
  {
    name: "at out of range fails the read, what depends on it, and idle",
    tiers: ["core"],
    async run(device) {
      const table = upload(device, [1, 2, 3]);
      const sorted = sort(upload(device, [0, 3, 1]), { by: (id) => table.at(id) });
      const message = /index 3 of an array of 3/;
      await expectRejection("argument", message, reduce(sorted).read());
      await expectRejection("argument", message, sorted.read());
      await expectRejection("argument", message, device.idle());
      await expectValues(reduce(table), [6]);
      const short = check.counted(table, 2);
      await expectRejection("argument", /index 2 of an array of 2/, sort(table, { by: () => short.at(2) }).read());
    },
  },
];

/** The cases of users' operators. */
export function operatorCases(): Case[] {
  return [...orderCases, ...captureCases];
}
