import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { failure } from "../../core/test/support.ts";
import { argument, defineKernel, launch, storageWords, traceKernel, word } from "../src/index.ts";
import { openCpu, runCallback } from "./support.ts";

const { device, kernels } = openCpu({ workgroupBytes: 1024 });
const GRID = { groups: 2, threads: 4 };
const parameters = () => ({
  fixed: storageWords(device.array(new Uint32Array(4)), "read"),
  changing: storageWords(device.array(new Uint32Array(4)), "write"),
  limit: argument(2),
});
const tracing = (body) => () => traceKernel(device, defineKernel("mistake", body), GRID, parameters());

describe("a barrier", () => {
  const guarded = (value) => (k, given) => k.if(value(k, given).eq(0), () => k.barrier());
  const divergent = {
    "the thread": guarded((k) => k.thread),
    "a load by thread": guarded((k, { fixed }) => fixed.load(k.thread)),
    "a writable array": guarded((_, { changing }) => changing.load(0)),
    "an atomic": guarded((_, { changing }) => changing.atomicLoad(0)),
    "workgroup memory": guarded((k) => k.shared("flag", 1).load(0)),
    "a variable set in a branch": guarded((k) =>
      k.choose(
        k.thread.eq(0),
        () => word(1),
        () => word(2),
      ),
    ),
    "a private array": guarded((k) => {
      const words = k.private("own", 4);
      words.store(k.thread, 1);
      return words.load(0);
    }),
    "the count of a thread's own loop": guarded((k) => {
      const turns = k.variable(word(0));
      k.for(0, k.thread, () => turns.set(turns.get().add(1)));
      return turns.get();
    }),
    "a later break": (k) => k.loop(() => (k.barrier(), k.breakIf(k.thread.eq(0)))),
    "a variable of the turn before": (k) => {
      const step = k.variable(word(0));
      k.for(0, 2, () => (guarded(() => step.get())(k), step.set(k.thread)));
    },
    "the thread, as a uniform load": (k) => k.if(k.thread.eq(0), () => k.shared("flag", 1).loadUniform(0)),
  };
  test.each(Object.entries(divergent))("cannot depend on %s", (_, body) => {
    expect(tracing(body)).toThrow(failure("compile", /barrier.*may differ among threads/));
  });

  const uniform = {
    "the workgroup and arguments": guarded((k, { limit }) => k.group.add(limit).add(k.groupCount)),
    "a read-only array": guarded((k, { fixed }) => fixed.load(k.group)),
    "a uniform load": guarded((k) => k.shared("flag", 1).loadUniform(0)),
    "a loop that holds a thread's own": (k, { limit }) =>
      k.for(0, limit, () => (k.for(0, k.thread, () => {}), k.barrier())),
  };
  test.each(Object.entries(uniform))("may depend on %s", (_, body) => expect(tracing(body)).not.toThrow());
});

describe("the error points at the line of", () => {
  const lineOf = (run) => {
    try {
      run();
    } catch ({ message }) {
      const [, line] = /See .*mistakes\.test\.ts:(\d+):\d+$/.exec(message);
      return readFileSync(import.meta.filename, "utf8").split("\n")[line - 1];
    }
  };

  test.each(
    Object.entries({
      "a value outside its scope"(k) {
        let inner;
        k.if(k.thread.eq(0), () => (inner = k.thread.add(1)));
        inner.add(1); // here
      },
      "a divergent barrier"(k) {
        k.if(k.thread.eq(0), () => {
          k.barrier({ storage: true }); // here
        });
      },
      "the array that does not fit"(k) {
        k.shared("first", 200);
        k.shared("second", 200); // here
        k.shared("third", 200);
      },
    }),
  )("%s", (_, body) => expect(lineOf(tracing(body))).toContain("// here"));

  test("a mistake in a callback", () => {
    const callback = (x) => x.sqrt(); // here
    expect(lineOf(() => runCallback(device, 1, callback))).toContain("// here");
  });
});

describe("launch", () => {
  const kernel = defineKernel("count", (k, { changing }) => void changing.atomic("add", k.group, 1));

  test("runs the grid, where traceKernel compiles nothing", async () => {
    const array = device.array(new Uint32Array(2));
    const before = kernels.length;
    const traced = traceKernel(device, kernel, GRID, { changing: storageWords(array, "write") });
    expect(kernels).toHaveLength(before);
    launch(device, kernel, GRID, { changing: storageWords(array, "write") });
    expect(await array.read()).toEqual(Uint32Array.of(4, 4));
    expect(kernels.at(-1)).toEqual(traced);
  });

  test.each([{ groups: 1.5, threads: 1 }, { groups: 1, threads: 0 }, { groups: 1 }, { ...GRID, blocks: 1 }])(
    "refuses the grid %o",
    (grid) => expect(() => launch(device, kernel, grid, parameters())).toThrow(failure("argument", /the grid/)),
  );

  test("refuses an array that is not wrapped", () => {
    const changing = device.array([1]);
    expect(() => launch(device, kernel, GRID, { changing })).toThrow(failure("argument", /writable\(changing\)/));
  });
});
