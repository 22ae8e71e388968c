// The conformance suite as a command, for machines without the workspace's tools.
import { itemAt } from "@upsweep/core";
import { selectCases } from "@upsweep/testing";
import { readOptions, USAGE } from "./options.ts";
import { isRequired, probe, TARGETS } from "./targets.ts";
import { serveTasks, Worker, type Outcome, type Task } from "./worker.ts";

type Options = ReturnType<typeof readOptions>;

/** Prints each chosen device, and gives its tasks. */
async function plan({ backends, tiers, filter }: Options): Promise<{ tasks: Task[]; missing: number }> {
  const tasks: Task[] = [];
  let missing = 0;
  for (const [index, target] of TARGETS.entries()) {
    if (!(backends?.includes(target.backend) ?? !target.backend.startsWith("simulator"))) continue;
    const found = await probe(target);
    if ("missing" in found) {
      const required = backends !== undefined || isRequired(target);
      console.log(`${required ? "FAILED" : "Skipped"} ${target.label}: ${found.missing}`);
      missing += Number(required);
      continue;
    }
    const cases = selectCases({ tiers: tiers ?? found.tiers, filter });
    console.log(`${target.label}: ${found.device}, ${cases.length} cases`);
    tasks.push(...cases.map(({ name }) => ({ target: index, name })));
  }
  return { tasks, missing };
}

/** Gives whether some cases ran and all passed. */
async function runAll(options: Options): Promise<boolean> {
  const { tasks, missing } = await plan(options);
  const results: (Outcome & { title: string })[] = [];
  const work = async (): Promise<void> => {
    const worker = new Worker(1000 * options.timeout);
    for (let task = tasks.shift(); task !== undefined; task = tasks.shift()) {
      const title = `${itemAt(TARGETS, task.target).label}: ${task.name}`;
      const outcome = await worker.run(task);
      if (outcome.failure !== undefined) console.log(`FAILED ${title}\n${outcome.failure}`);
      results.push({ ...outcome, title });
    }
    worker.stop();
  };
  await Promise.all(Array.from({ length: options.jobs }, work));

  console.log(`Slowest, of ${Math.round(performance.now() / 1000)} s in all:`);
  const slowest = results.toSorted((a, b) => b.milliseconds - a.milliseconds).slice(0, options.slowest);
  for (const { milliseconds, title } of slowest)
    console.log(`${(milliseconds / 1000).toFixed(1).padStart(7)} s  ${title}`);
  const passed = results.filter(({ failure }) => failure === undefined).length;
  const failed = results.length - passed + missing;
  console.log(`${passed} passed, ${failed} failed`);
  return passed > 0 && failed === 0;
}

function optionsOrExit(): Options {
  try {
    return readOptions();
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
    return process.exit(2);
  }
}

const options = optionsOrExit();
if (options.help) console.log(USAGE);
else if (options.worker) serveTasks(1000 * options.timeout, options);
else process.exitCode = (await runAll(options)) ? 0 : 1;
