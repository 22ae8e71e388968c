import { createDevice } from "upsweep";
import { afterAll, expect, test, vi } from "vitest";
import { agrees, generateLogits, plainSample } from "../src/reference.ts";
import { sampleTokens } from "../src/sampler.ts";

const device = await createDevice({ backend: "cpu" });
afterAll(() => device.dispose());

const USUAL = { topK: 50, topP: 0.9, temperature: 0.8, seed: 1 };

async function sample({ values, vocabulary }, settings) {
  const shape = [values.length / vocabulary, vocabulary];
  const tokens = await device.scope(() => sampleTokens(device.array(values, { shape }), settings).read());
  expect(device.memory().liveBytes).toBe(0);
  return tokens;
}

const repeated = (row, batch) => ({
  values: new Float32Array(batch * row.length).map((_, index) => row[index % row.length]),
  vocabulary: row.length,
});

test.each([
  [33, 3001, {}],
  [1, 3001, { seed: 2 ** 32 - 1 }],
  [9, 700, { topK: 5000, topP: 1, temperature: 2 }],
  [9, 700, { topK: 1 }],
  [9, 700, { topP: 0 }],
  [9, 700, { temperature: 0 }],
  [3, 1, {}],
])("agrees with plain JavaScript on %i rows of %i with %j", async (batch, vocabulary, changes) => {
  const [logits, settings] = [generateLogits(batch, vocabulary), { ...USUAL, ...changes }];
  expect(await sample(logits, settings)).toEqual(plainSample(logits, settings));
});

test.each([
  [{ topK: 6, topP: 1, temperature: 1 }, [0.1, 0, 0.4, 0.2, 0, 0.3]],
  [{ topK: 2, topP: 1, temperature: 1 }, [0, 0, 4 / 7, 0, 0, 3 / 7]],
  [{ topK: 6, topP: 0.8, temperature: 1 }, [0, 0, 4 / 9, 2 / 9, 0, 3 / 9]],
  [{ topK: 6, topP: 1, temperature: 0.5 }, [1 / 30, 0, 16 / 30, 4 / 30, 0, 9 / 30]],
])("draws each token as often as %j says, and never a masked one", async (settings, shares) => {
  const tokens = await sample(repeated([1, 0, 4, 2, NaN, 3].map(Math.log), 20_000), { ...settings, seed: 3 });
  shares.forEach((share, token) => {
    const found = tokens.filter((drawn) => drawn === token).length / tokens.length;
    expect(Math.abs(found - share)).toBeLessThanOrEqual(share === 0 ? 0 : 0.015);
  });
});

test("takes the first of equal tokens at temperature 0", async () => {
  expect(await sample(repeated([1, 7, 7], 50), { ...USUAL, temperature: 0 })).toEqual(new Uint32Array(50).fill(1));
});

test("the check tells one seed's tokens from another's", async () => {
  const logits = generateLogits(64, 500);
  const tokens = await sample(logits, USUAL);
  expect([1, 2].map((seed) => agrees(tokens, logits, { ...USUAL, seed }))).toEqual([true, false]);
});

test.each([{ topK: 0 }, { topP: 1.5 }, { temperature: -1 }, { seed: 0.5 }])("refuses %j", async (changes) => {
  await expect(sample(generateLogits(1, 4), { ...USUAL, ...changes })).rejects.toThrow(RangeError);
});

test("compiles nothing for a new temperature, top-p or seed", async () => {
  const logits = generateLogits(4, 300);
  const compile = vi.spyOn(device.runtime.backend, "compile");
  await sample(logits, { ...USUAL, topK: 7 });
  compile.mockClear();
  await sample(logits, { topK: 7, topP: 0.3, temperature: 1.7, seed: 99 });
  expect(compile).not.toHaveBeenCalled();
});
