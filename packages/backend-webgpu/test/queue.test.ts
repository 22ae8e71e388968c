import { describe, expect, test } from "vitest";
import { available, borrow, open, poke, readWords } from "./support.ts";

const pokeAt = (program, buffer, index, value) => ({ program, groups: 1, buffers: [buffer], args: [index, value] });
const countOf = (calls, name) => calls.filter((call) => call === name).length;

describe.runIf(available)("the queue", () => {
  test("a warm submit makes one encoder and nothing else", async () => {
    const { backend, calls } = await borrow();
    const [program, buffer] = [backend.compile(poke), backend.allocate(16)];
    await backend.submit([pokeAt(program, buffer, 0, 1)]);
    calls.length = 0;
    expect(backend.submit([pokeAt(program, buffer, 1, 2), pokeAt(program, buffer, 2, 3)])).toBeUndefined();
    expect(backend.write(buffer, 12, Uint8Array.of(4, 0, 0, 0))).toBeUndefined();
    expect(calls).toEqual(["createCommandEncoder"]);
    expect(await readWords(backend, buffer, 4)).toEqual([1, 2, 3, 4]);
  });

  test("every dispatch keeps its arguments as their buffer grows", async () => {
    const backend = await open();
    const [program, buffer] = [backend.compile(poke), backend.allocate(4096)];
    const indices = Array.from({ length: 1024 }, (_, index) => index);
    const dispatches = indices.map((index) => pokeAt(program, buffer, index, index));
    const verdicts = [backend.submit(dispatches.slice(0, 3)), backend.submit(dispatches.slice(3))];
    expect(await readWords(backend, buffer, 1024)).toEqual(indices);
    await Promise.all(verdicts);
  });

  test("arguments that the device holds are not written again, and those that it has lost are", async () => {
    let writes = 0;
    const counting = ({ queue }) => ({
      queue: {
        submit: (commands) => queue.submit(commands),
        writeBuffer: (...args) => (writes++, queue.writeBuffer(...args)),
      },
    });
    const { backend } = await borrow({ overrides: counting });
    const [program, buffer] = [backend.compile(poke), backend.allocate(4096)];
    const pokeAll = (values) =>
      Promise.all(values.map((value) => backend.submit([pokeAt(program, buffer, value, value)])));
    await pokeAll([1, 2, 1, 2]);
    expect(writes).toBe(2);
    const values = Array.from({ length: 1024 }, (_, index) => index);
    await pokeAll(values);
    await backend.write(buffer, 0, new Uint8Array(4096));
    await pokeAll(values.toReversed());
    expect(await readWords(backend, buffer, 1024)).toEqual(values);
  });

  test("arguments with the same hash are told apart", async () => {
    const backend = await open();
    const [program, buffer] = [backend.compile(poke), backend.allocate(16)];
    const [first, second] = [0, 1].map((index) => Math.imul(256 ^ index, 0x01000193) >>> 0);
    await backend.submit([pokeAt(program, buffer, 0, first)]);
    await backend.submit([pokeAt(program, buffer, 1, second)]);
    expect(await readWords(backend, buffer, 2)).toEqual([first, second]);
  });

  test("the oldest bind groups make room for new ones", async () => {
    const { backend, calls } = await borrow();
    const program = backend.compile(poke);
    const dispatches = Array.from({ length: 4100 }, () => pokeAt(program, backend.allocate(16), 0, 1));
    await backend.submit(dispatches);
    calls.length = 0;
    await backend.submit([dispatches[0], dispatches.at(-1)]);
    expect(countOf(calls, "createBindGroup")).toBe(1);
  });

  test("thousands of overlapping reads each see their own moment, in few staging buffers", async () => {
    const { backend, calls } = await borrow();
    const buffer = backend.allocate(4096);
    const reads = [];
    for (let turn = 0; turn < 3000; turn++) {
      await backend.write(buffer, 0, new Uint8Array(Uint32Array.of(turn).buffer));
      reads.push(backend.read(buffer, 0, 4 + 4 * (turn % 1000)));
    }
    const seen = (await Promise.all(reads)).map((bytes) => [new Uint32Array(bytes)[0], bytes.byteLength]);
    expect(seen).toEqual(reads.map((_, turn) => [turn, 4 + 4 * (turn % 1000)]));
    expect(countOf(calls, "createBuffer")).toBeLessThan(20);
  });

  test("a read that spans staging pages returns what shared memory held", async () => {
    const backend = await open();
    const words = new Uint32Array(2 ** 23 + 16).map((_, index) => index);
    const shared = new Uint8Array(new SharedArrayBuffer(words.byteLength + 1), 1);
    shared.set(new Uint8Array(words.buffer));
    const buffer = backend.allocate(words.byteLength);
    const verdict = backend.write(buffer, 0, shared);
    shared.fill(0);
    const bytes = await backend.read(buffer, 4, words.byteLength - 4);
    expect(Buffer.from(bytes).equals(Buffer.from(words.buffer, 4))).toBe(true);
    await verdict;
  });

  test("shared memory never reaches writeBuffer, where it crashes Node 20", async () => {
    const written = [];
    const queue = { writeBuffer: (_buffer, _offset, data) => written.push(data) };
    const { backend } = await borrow({ overrides: () => ({ queue }) });
    await backend.write(backend.allocate(16), 0, Buffer.from(new SharedArrayBuffer(4)));
    expect(written.map(({ buffer }) => buffer.constructor)).toEqual([ArrayBuffer]);
  });

  test("queued work outlives free and release", async () => {
    const backend = await open();
    const [program, buffer] = [backend.compile(poke), backend.allocate(16)];
    const verdict = backend.submit([pokeAt(program, buffer, 0, 5)]);
    const read = readWords(backend, buffer, 1);
    backend.release(program);
    backend.free(buffer);
    expect(await read).toEqual([5]);
    await verdict;
  });

  test("overlapping timings each run their work", async ({ skip }) => {
    const { backend, device } = await borrow({ features: ["timestamp-query"] });
    skip(!device.features.has("timestamp-query"));
    const [program, buffer] = [backend.compile(poke), backend.allocate(16)];
    const times = await Promise.all([0, 1, 2, 3].map((index) => backend.time([pokeAt(program, buffer, index, 9)])));
    for (const milliseconds of times) expect(milliseconds).toBeGreaterThanOrEqual(0);
    expect(await readWords(backend, buffer, 4)).toEqual([9, 9, 9, 9]);
  });
});
