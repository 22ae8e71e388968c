// Samples a batch of tokens on the best device, and checks and times it against plain JavaScript.
import { parseArgs } from "node:util";
import { createDevice } from "upsweep";
import { agrees, generateLogits, plainSample } from "./reference.ts";
import { sampleTokens } from "./sampler.ts";

const STEPS = 10;

const { values: options } = parseArgs({
  options: {
    backend: { type: "string" },
    batch: { type: "string", default: "64" },
    vocabulary: { type: "string", default: "128000" },
    "top-k": { type: "string", default: "50" },
    "top-p": { type: "string", default: "0.9" },
    temperature: { type: "string", default: "0.8" },
    seed: { type: "string", default: "1" },
  },
});

function sizeOf(name: "batch" | "vocabulary"): number {
  if (/^[1-9]\d*$/.test(options[name])) return Number(options[name]);
  throw new Error(`--${name} takes a whole number from 1 up, not "${options[name]}".`);
}

async function main(): Promise<void> {
  const backend = (["webgpu", "opencl", "cpu"] as const).find((name) => name === options.backend);
  if (backend !== options.backend) throw new Error("--backend takes webgpu, opencl or cpu.");
  const [batch, vocabulary] = [sizeOf("batch"), sizeOf("vocabulary")];
  const settings = {
    topK: Number(options["top-k"]),
    topP: Number(options["top-p"]),
    temperature: Number(options.temperature),
    seed: Number(options.seed),
  };
  const logits = generateLogits(batch, vocabulary);

  const device = await createDevice({ backend });
  try {
    console.log(`Device: ${device.info.name} (${device.info.backend})`);
    const uploaded = device.array(logits.values, { shape: [batch, vocabulary] });
    const sample = (seed: number) => device.scope(() => sampleTokens(uploaded, { ...settings, seed }).read());
    const tokens = await sample(settings.seed);
    if (!agrees(tokens, logits, settings)) throw new Error("The tokens differ from plain JavaScript's.");
    console.log(`${batch} tokens from ${vocabulary} each: ${tokens.slice(0, 8).join(" ")}${batch > 8 ? " ..." : ""}`);

    const start = performance.now();
    for (let seed = 0; seed < STEPS; seed++) await sample(seed);
    const middle = performance.now();
    for (let seed = 0; seed < STEPS; seed++) plainSample(logits, { ...settings, seed });
    const [time, plainTime] = [middle - start, performance.now() - middle].map((total) => (total / STEPS).toFixed(2));
    console.log(`  correct in ${time} ms a step; plain JavaScript takes ${plainTime} ms`);
  } finally {
    device.dispose();
  }
}

await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
