// The command line.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { BACKENDS } from "./backends.ts";
import { DISTRIBUTIONS, type Workload } from "./random.ts";

const TABLES = ["device", "sweep", "wall", "overhead", "transfer", "cpu"] as const;
const LARGEST_EXPONENT = 32;

/** The text of `--help`. */
export const USAGE = `Times Upsweep against its peers. Every output is checked first. Lists take commas.

  --tables LIST         device    device time, against CUB and PyTorch (the default)
                        sweep     device time under each candidate tuning, and the best of each family
                        wall      time until the queue is idle, against JavaScript libraries on WebGPU
                        overhead  JavaScript time of a warm call and of a replay, and time to the first result
                        transfer  upload and read of 1 KiB and 256 MiB
                        cpu       the CPU backend, against TypedArray.prototype.sort and plain loops
  --backends LIST       of ${BACKENDS.join(", ")}, for all but wall and cpu (default opencl,webgpu)
  --sizes LIST          exponents of 2 up to ${LARGEST_EXPONENT}, or lengths above that (default 20)
  --rows LIST           regular expressions, each for a whole row name, such as scan-u32,sort-.*
  --distributions LIST  of ${DISTRIBUTIONS.join(", ")} (default uniform, which is all that CUB and PyTorch run)
  --seed N              0, the default, gives CUB's input
  --kernels             also time each kernel
  --tune JSON           overrides for tune(); repeat it to compare several in the device table
  --sweep PATH          the sweep's candidates (default: sweep.json, beside this script or in the package)
  --jobs N              processes that compile and check for device or sweep at once; they time in turn (default 1)
  --warm MS             steady work before each timing (default 300)
  --json PATH           add JSON lines to a file, or with - print them in place of the tables
  --publish PATH        time nothing, and put the JSON lines of that file into docs/performance.md and its chart
  --cub PATH            peers/cub.cu, compiled (default: cub, beside this script or in peers/)
  --torch PATH          torch_rows.py (default: beside this script or in peers/)`;

function choices<Choice extends string>(flag: string, list: string, known: readonly Choice[]): Choice[] {
  return list.split(",").map((name) => {
    const choice = known.find((each) => each === name);
    if (choice === undefined) throw new Error(`--${flag} takes ${known.join(", ")}, not "${name}".`);
    return choice;
  });
}

function wholeNumber(flag: string, text: string): number {
  if (!/^\d+$/.test(text)) throw new Error(`--${flag} takes whole numbers, not "${text}".`);
  return Number(text);
}

function findFile(name: string): string | undefined {
  return [name, `../${name}`, `../peers/${name}`]
    .map((path) => fileURLToPath(new URL(path, import.meta.url)))
    .find(existsSync);
}

/** What the command line asks for. */
export type Settings = ReturnType<typeof parseSettings>;

/** Throws an error for the user if the arguments are wrong. */
export function parseSettings(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      tables: { type: "string", default: "device" },
      backends: { type: "string", default: "opencl,webgpu" },
      sizes: { type: "string", default: "20" },
      rows: { type: "string", default: ".*" },
      distributions: { type: "string", default: "uniform" },
      seed: { type: "string", default: "0" },
      kernels: { type: "boolean", default: false },
      tune: { type: "string", multiple: true, default: [] },
      sweep: { type: "string" },
      warm: { type: "string", default: "300" },
      jobs: { type: "string", default: "1" },
      share: { type: "string" },
      json: { type: "string" },
      publish: { type: "string" },
      cub: { type: "string" },
      torch: { type: "string" },
      help: { type: "boolean", default: false },
    },
  });
  const sizes = values.sizes.split(",").map((text) => wholeNumber("sizes", text));
  const lengths = sizes.map((size) => (size <= LARGEST_EXPONENT ? 2 ** size : size));
  const distributions = choices("distributions", values.distributions, DISTRIBUTIONS);
  const seed = wholeNumber("seed", values.seed);
  const rowPattern = new RegExp(`^(${values.rows.replaceAll(",", "|")})$`);
  return {
    ...values,
    tables: choices("tables", values.tables, TABLES),
    backends: choices("backends", values.backends, BACKENDS),
    lengths,
    jobs: Math.max(1, wholeNumber("jobs", values.jobs)),
    warmMs: wholeNumber("warm", values.warm),
    sweep: values.sweep ?? findFile("sweep.json"),
    cub: values.cub ?? findFile("cub"),
    torch: values.torch ?? findFile("torch_rows.py"),
    selects: ({ name }: { readonly name: string }): boolean => rowPattern.test(name),
    /** One at a time, so that the inputs of each can be collected. */
    *workloads(): Generator<Workload> {
      for (const length of lengths) for (const distribution of distributions) yield { length, distribution, seed };
    },
  };
}
