// Checks arrays that are too long to bring to the host: every item on the device, and a few windows on the CPU.
import { cpuBackend } from "@upsweep/backend-cpu";
import type { DeviceItem } from "@upsweep/collective";
import { itemAt, openDevice, type DeviceArray, type DType } from "@upsweep/core";
import { findIndex, lazy, NOT_FOUND } from "@upsweep/device-primitives";
import type { Bool, U32 } from "@upsweep/kernel";
import { expectThat, Items } from "../harness/index.ts";

/** What holds for an item at its index. */
export type Rule<D extends DType> = (item: DeviceItem<D>, index: U32) => Bool;

const WINDOW = 2048;

/** The byte offsets at which signed and unsigned 32-bit offsets of bytes, then signed ones of words, wrap. */
const MARKS = [2 ** 31, 2 ** 32, 2 ** 33];

async function expectNoBreach<D extends DType>(array: DeviceArray<D>, first: number, rule: Rule<D>, label: string) {
  const verdicts = lazy.map(array, (item, index) => rule(item, index.add(first)));
  const breach = itemAt(await findIndex(verdicts, (holds) => holds.not()).read(), 0);
  expectThat(breach === NOT_FOUND, `${label}: item ${first + breach} is wrong.`);
}

/** `length` items obey the rule. The windows lie at both ends and at each mark, which `shrink` divides. */
export async function expectRule<D extends DType>(
  array: DeviceArray<D>,
  length: number,
  shrink: number,
  label: string,
  rule: Rule<D>,
): Promise<void> {
  const count = itemAt(await array.count.read(), 0);
  expectThat(count === length, `${label} has ${count} items, not ${length}.`);
  await expectNoBreach(array, 0, rule, label);

  const widths = new Set(array.regions().map(({ begin, end }) => (end - begin) / array.length));
  const marks = [...widths].flatMap((bytes) => MARKS.map((mark) => Math.floor(mark / shrink / bytes)));
  const host = openDevice(cpuBackend());
  for (const middle of [0, ...marks.filter((mark) => mark < length), length]) {
    const first = Math.max(0, middle - WINDOW);
    const items = await Items.read(array.slice(first, middle + WINDOW));
    await expectNoBreach(items.upload(host), first, rule, `${label}, as read`);
  }
  host.dispose();
}
