// The application's own code running in the middle of the library's work.
import { range } from "@upsweep/collective";
import { u32, type Device, type IndexArray } from "@upsweep/core";
import { filter, map, reduce, scan } from "@upsweep/device-primitives";
import {
  counted,
  expectEqual,
  expectError,
  expectRejection,
  expectThat,
  expectValues,
  type Case,
} from "../harness/index.ts";

const upload = (device: Device, ...items: number[]): IndexArray => device.array(items, { dtype: u32 });

async function checkHostReuse(device: Device): Promise<void> {
  // The last is past what a backend stages at once, and the small ones after it wait behind it.
  const uploads = [3, 2 ** 20 + 1, 5 * 2 ** 20 + 3, 3].flatMap((length) =>
    [false, true].map((detaches) => {
      const host = new Uint32Array(length).fill(length);
      const array = detaches ? device.empty(u32, length) : device.array(host);
      if (detaches) array.write(host);
      if (detaches) structuredClone(host.buffer, { transfer: [host.buffer] });
      else host.fill(0);
      return array;
    }),
  );
  for (const array of uploads) {
    const items = await array.read();
    expectThat(items.at(-1) === array.length && !items.includes(0), `An upload of ${array.length} items changed.`);
  }
}

async function checkThrowingCallback(device: Device): Promise<void> {
  const x = upload(device, 1, 2, 3);
  const { liveBytes } = device.memory();
  const own = new SyntaxError("The callback's own.");
  const fail = (): never => {
    throw own;
  };
  const calls: (() => unknown)[] = [
    () => scan(x, fail, { out: x }),
    () => filter(x, fail),
    () => device.record(() => reduce(x, fail)),
  ];
  for (const call of calls)
    expectEqual(
      await Promise.resolve()
        .then(call)
        .catch((error: unknown) => error),
      own,
      "The error",
    );
  expectEqual(device.memory().liveBytes, liveBytes, "The memory in use");
  expectError("device", /only inside a callback/, () => x.at(0));
  await expectValues(scan(x), [1, 3, 6]);
}

async function checkDisposingCallback(device: Device): Promise<void> {
  const x = upload(device, 1, 2, 3);
  const { liveBytes } = device.memory();
  const disposing = <T>(array: IndexArray, result: T): T => (array.dispose(), result);
  const calls = [
    (gone: IndexArray) => map(gone, (item) => disposing(gone, item)),
    (gone: IndexArray) => scan(gone.slice(1), (a, b) => disposing(gone, a.add(b))),
    (gone: IndexArray) => map(x, (item) => disposing(gone, item), { out: gone }),
    (gone: IndexArray) => map(x, (item) => disposing(gone, gone.at(item.sub(1)))),
  ];
  for (const call of calls) {
    expectError("disposed", /disposed/, () => device.scope(() => call(upload(device, 4, 5, 6))));
    expectError("disposed", /disposed/, () => device.scope(() => call(filter(x, (item) => item.gt(0)))));
    await device.idle();
    expectEqual(device.memory().liveBytes, liveBytes, "The memory in use");
  }
}

/** Each pipeline waits at several points, and every seventh has a fault on the device. */
async function checkPipelines(device: Device): Promise<void> {
  const pipeline = async (index: number): Promise<void> => {
    const length = 1 + (index % 23);
    const count = index % 7 === 0 ? length + 1 : length;
    using sums = await device.scope(async () => {
      const x = device.array(new Uint32Array(length).fill(index));
      const result = scan(counted(x, count));
      for (const _ of range(index % 3)) await x.read();
      return result;
    });
    const reading = device.scope(async () => reduce(sums).read());
    if (count > length) return expectRejection("argument", new RegExp(`count ${count} `), reading);
    expectEqual((await reading)[0], (index * length * (length + 1)) / 2, `Pipeline ${index}`);
  };
  await Promise.all(range(1000).map(pipeline));
}

/** The cases of callbacks, host arrays and pipelines that overlap the library's work. */
export function overlapCases(): Case[] {
  return [
    { name: "a host array may change or be detached as soon as it is uploaded", tiers: ["core"], run: checkHostReuse },
    { name: "a callback's own error comes through, and nothing has changed", run: checkThrowingCallback },
    { name: "a callback that disposes an array of its call is refused", run: checkDisposingCallback },
    {
      name: "a callback may call a primitive and read its result",
      async run(device) {
        const x = upload(device, 1, 2, 3);
        await expectValues(
          map(x, (item) => item.add(reduce(map(x, (inner) => inner.mul(10))).at(0))),
          [61, 62, 63],
        );
      },
    },
    {
      name: "a thousand overlapping pipelines keep their own results and faults",
      tiers: ["core"],
      run: checkPipelines,
    },
  ];
}
