import { baseOperations } from "@upsweep/ir";
import { describe, expect, test } from "vitest";
import { printWgsl } from "../src/index.ts";
import {
  atomic,
  available,
  barrier,
  borrow,
  compute,
  constant,
  kernelOf,
  load,
  open,
  register,
  registers,
  run,
  storage,
  store,
  when,
  workgroup,
  zeros,
} from "./support.ts";

const thread = register(0);
const findThread = compute(thread, "localIndex");

/** Moves words 4 to 7 onto 8 to 11 of one binding, beside a four-wide load. */
function mover(loadWidth, storeWidth, ownsQuad, extra = []) {
  const words = registers(10, 4);
  const starts = (width) => [0, 1, 2, 3].filter((word) => word % width === 0);
  return kernelOf([
    findThread,
    load(registers(20, 4), storage(0), thread),
    ...starts(loadWidth).flatMap((word) => [
      compute(register(30 + word), "add", thread, constant(4 + word)),
      load(words.slice(word, word + loadWidth), storage(0), register(30 + word)),
    ]),
    ...starts(storeWidth).map((word) =>
      store(storage(0), constant(8 + word), words.slice(word, word + storeWidth), ownsQuad),
    ),
    ...extra,
  ]);
}
const countOne = [atomic("add", storage(0), constant(0), constant(1))];

/** Counts its threads in an atomic array that reuses a plain one's words, and guards a barrier by the count. */
function counter(plainWords) {
  return kernelOf(
    [
      findThread,
      store(workgroup(0), thread, [thread]),
      barrier,
      load([register(1)], workgroup(0), constant(5)),
      barrier,
      store(workgroup(1), thread, [constant(0)]),
      barrier,
      atomic("add", workgroup(1), constant(2), constant(1)),
      { kind: "uniformLoad", result: register(2), memory: workgroup(1), index: constant(2) },
      compute(register(3, "bool"), "ne", register(2), constant(0)),
      when(register(3, "bool"), barrier, store(storage(0), constant(0), [register(1), register(2)])),
    ],
    {
      threads: 8,
      workgroupArrays: [
        { name: "plain", offset: 0, length: plainWords },
        { name: "counts", offset: 4, length: 8 },
      ],
    },
  );
}

describe("printing", () => {
  test.each([
    ["vec4<u32>", mover(1, 4, false)],
    ["vec4<u32>", mover(1, 1, true)],
    ["vec2<u32>", mover(4, 2, false)],
    ["u32", mover(4, 1, false)],
    ["atomic<u32>", mover(4, 4, false, countOne)],
  ])("a binding's element is the widest that is safe: %s", (element, kernel) => {
    expect(printWgsl(kernel)).toContain(`buffer0_out: array<${element}>;`);
  });

  test("an arena keeps its overlaps and drops its gaps", () => {
    const spans = [
      [100, 10],
      [105, 10],
      [200, 4],
      [0, 150],
    ];
    const code = printWgsl(
      kernelOf(
        [
          ...[0, 1, 2].map((index) => store(workgroup(index), constant(0), [constant(index)])),
          atomic("add", workgroup(3), constant(0), constant(1)),
        ],
        { workgroupArrays: spans.map(([offset, length]) => ({ name: "span", offset, length })) },
      ),
    );
    expect(code).toContain("plainWords: array<u32, 19>;");
    expect(code).toContain("atomicWords: array<atomic<u32>, 150>;");
    expect(code).toMatch(/\[0u] = 0u;\s+plainWords\[0u \+ 5u] = 1u;\s+plainWords\[0u \+ 15u] = 2u;/);
  });

  test("arenas that do not fit together become one", () => {
    expect(printWgsl(counter(8))).toContain("workgroupUniformLoad(&plainWords[");
    expect(printWgsl(counter(4096))).not.toContain("plainWords");
  });

  test("only the helpers in use are declared", () => {
    const code = printWgsl(kernelOf([compute(register(0), "sqrtF32", constant(0))]));
    expect(code.match(/^fn \w+/gm)).toEqual(["fn sqrtF32", "fn kernel_test"]);
  });

  test("operations that WebGPU lacks are refused", () => {
    const kernel = kernelOf([compute(register(0, "f64"), "f64FromF32", constant(0))]);
    expect(() => printWgsl(kernel)).toThrow(expect.objectContaining({ code: "unsupported" }));
  });
});

describe.runIf(available)("running", () => {
  test("accesses of every width agree on every element type", async () => {
    const backend = await open();
    const before = [0, 0, 0, 0, 4, 5, 6, 7, 0, 0, 0, 0];
    for (const loadWidth of [1, 2, 4]) {
      for (const storeWidth of [1, 2, 4]) {
        for (const [ownsQuad, extra] of [[false], [true], [false, countOne]]) {
          const after = await run(backend, mover(loadWidth, storeWidth, ownsQuad, extra), before);
          expect(after.slice(4)).toEqual([4, 5, 6, 7, 4, 5, 6, 7]);
        }
      }
    }
  });

  test.each([8, 4088, 4092, 4096])("a uniform load of an atomic word works beside %i plain words", async (words) => {
    expect(await run(await open({ limits: "default" }), counter(words), zeros(4))).toEqual([5, 8, 0, 0]);
  });

  test("arguments and read-only loads may guard barriers", async () => {
    const kernel = kernelOf(
      [
        { kind: "argument", result: register(0), index: 5 },
        load([register(1)], storage(0), register(0)),
        compute(register(2), "mulHigh", register(1), register(1)),
        compute(register(3, "bool"), "eq", register(2), constant(0)),
        when(register(3, "bool"), barrier, store(storage(1), constant(0), [register(1)])),
      ],
      { argumentCount: 6, bindings: [false, true].map((writable) => ({ name: "x", writable })) },
    );
    expect(await run(await open(), kernel, [9, 9, 9, 9], zeros(4))).toEqual([9, 0, 0, 0]);
  });

  test("no constant operand or index is a compile error", async () => {
    const body = [];
    for (const [operation, { args, result }] of Object.entries(baseOperations)) {
      for (const first of [0, 0x7f800000, 0xffffffff]) {
        for (const second of /^sh[lr]/.test(operation) ? [0, 31] : [0, 0x7fc00000, 0xffffffff]) {
          const operands = args.map((type, index) => ({ type, value: type === "bool" ? 1 : index ? second : first }));
          body.push(compute(register(body.length, result), operation, ...operands));
        }
      }
    }
    for (const space of ["storage", "workgroup", "private"])
      body.push(store({ space, index: 0 }, constant(0xfffffffc), [constant(1)]));
    const array = { name: "small", offset: 0, length: 2 };
    const kernel = kernelOf([when({ type: "bool", value: 0 }, ...body), ...countOne], {
      workgroupArrays: [array],
      privateArrays: [array],
    });
    expect(await run(await open(), kernel, zeros(4))).toEqual([1, 0, 0, 0]);
  });

  test("unused bindings and names that look like code are harmless", async () => {
    const name = "fn }\n/* __ \0 ü";
    const kernel = kernelOf([store(storage(2), constant(1), [constant(7)])], {
      name,
      bindings: [false, true, true].map((writable) => ({ name, writable })),
      privateArrays: [{ name, length: 1 }],
    });
    expect(await run(await open(), kernel, zeros(4), zeros(4), zeros(4))).toEqual([0, 7, 0, 0]);
  });

  test.for(["builtin", "ticket"])("subgroups are full and numbered densely by %s", async (method, { skip }) => {
    // Only some makers' devices keep their subgroups when borrowed.
    const trusted = ({ adapterInfo: { subgroupMinSize, subgroupMaxSize } }) => ({
      adapterInfo: { vendor: "amd", device: "", subgroupMinSize, subgroupMaxSize },
    });
    const backend =
      method === "builtin" ? await open() : (await borrow({ features: ["subgroups"], overrides: trusted })).backend;
    const { subgroups, workgroupBytes } = backend.capabilities;
    skip(subgroups === undefined);
    if (method === "ticket") expect(workgroupBytes).toBe(16384 - 4);
    const lastWord = constant(workgroupBytes / 4 - 1);
    const kernel = kernelOf(
      [
        compute(register(0), "subgroupIndex"),
        compute(register(1), "subgroupWidth"),
        compute(register(2), "lane"),
        compute(register(3), "mul", register(0), register(1)),
        compute(register(4), "add", register(3), register(2)),
        store(workgroup(0), lastWord, [constant(1)]),
        barrier,
        load([register(5)], workgroup(0), lastWord),
        atomic("add", storage(0), register(4), register(5)),
      ],
      { threads: 128, workgroupArrays: [{ name: "all", offset: 0, length: workgroupBytes / 4 }] },
    );
    expect(await run(backend, kernel, zeros(128))).toEqual(zeros(128).fill(1));
  });
});
