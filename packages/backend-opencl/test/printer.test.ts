import { describe, expect, test } from "vitest";
import { printOpenCl } from "../src/index.ts";
import { hasDevice, watchedBackend, wordsOf } from "./driver.ts";
import { assign, assignment, kernelWith, literal, out, put, word } from "./kernels.ts";

const operation = (id, name, ...args) => ({ kind: "compute", result: word(id), operation: name, args });
const shared = { space: "workgroup", index: 0 };

/** Has a statement of each kind that targets spell differently. */
const sampler = kernelWith(
  [
    operation(2, "lane"),
    { kind: "load", results: [word(3), word(4)], memory: { space: "storage", index: 1 }, index: word(0) },
    operation(5, "shuffle", word(3), word(2)),
    operation(6, "ballot", { value: 1, type: "bool" }),
    operation(7, "mulF32", word(4), word(5)),
    { kind: "atomic", operation: "load", memory: out, index: word(0), result: word(8) },
    { kind: "atomic", operation: "store", memory: out, index: word(1), value: word(6) },
    { kind: "atomic", operation: "store", memory: shared, index: word(2), value: word(8) },
    { kind: "narrowStore", memory: out, index: word(1), value: word(7), bits: 16 },
  ],
  {
    name: "*/ sampler",
    threads: 64,
    bindings: [true, false].map((writable) => ({ name: "keys; int", writable })),
    workgroupArrays: [{ name: "tile", offset: 4, length: 64 }],
  },
);

describe("OpenCL C", () => {
  test.for([
    ["nvidia", { ptx: true }],
    ["khronos", { scopedAtomics: true, requiredSubgroupWidth: 16 }],
  ] as const)("for %s", async ([name, target]) => {
    await expect(printOpenCl(sampler, target)).toMatchFileSnapshot(`snapshots/${name}.cl`);
  });

  test("1.2 reaches other workgroups through read-modify-writes", () => {
    expect(printOpenCl(sampler)).toMatch(/atomic_or\(.*\n.*atomic_xchg\(/);
  });

  test("has no helper or extension that the kernel does not use", () => {
    expect(printOpenCl(assign, { ptx: true })).not.toMatch(/inline|EXTENSION|__local|may_alias/);
  });

  test("leaves room below an index whose constant part is moved out", () => {
    const body = [4, 8].flatMap((offset) => [
      operation(offset, "add", word(0), literal(offset)),
      put(word(offset), word(1)),
      { ...put(word(offset), word(1)), memory: shared },
    ]);
    const source = printOpenCl(kernelWith(body, { workgroupArrays: [{ name: "tile", offset: 0, length: 16 }] }), {
      ptx: true,
    });
    expect(source).toContain("opaque_bytes(v0 + 1048576u)))[-1048568] = v1;");
    expect(source).toContain("[as_int(v0) + 8] = v1;");
  });

  test("does not restrict a buffer that threads share across a barrier", () => {
    expect(printOpenCl(kernelWith([{ kind: "barrier", storage: false }]))).toContain("restrict");
    expect(printOpenCl(kernelWith([{ kind: "barrier", storage: true }]))).not.toContain("restrict");
  });
});

describe.runIf(hasDevice)("the stated limits", () => {
  test("words past 2^31 and 2^32 bytes are reached", async ({ skip }) => {
    const { backend } = watchedBackend();
    skip(backend.capabilities.maxBufferBytes < 2 ** 32 + 16);
    const [program, buffer] = [backend.compile(assign), backend.allocate(2 ** 32 + 16)];
    const indices = [1, 2 ** 29 + 1, 2 ** 30 + 1];
    backend.submit(indices.map((index) => assignment(program, buffer, index, index)));
    for (const index of indices) expect(await wordsOf(backend, buffer, 1, index)).toEqual([index]);
  });

  test("a kernel can have every binding and all the workgroup memory", async () => {
    const { backend } = watchedBackend();
    const { maxBindings, workgroupBytes } = backend.capabilities;
    const bindings = Array.from({ length: maxBindings }, () => ({ name: "out", writable: true }));
    const body = [
      { ...put(word(0), word(1)), memory: shared },
      { kind: "uniformLoad", result: word(2), memory: shared, index: word(0) },
      { ...put(literal(0), word(2)), memory: { space: "storage", index: maxBindings - 1 } },
    ];
    const workgroupArrays = [{ name: "all", offset: 0, length: workgroupBytes / 4 }];
    const program = backend.compile(kernelWith(body, { bindings, workgroupArrays }));
    const buffers = bindings.map(() => backend.allocate(16));
    backend.submit([{ program, groups: 1, buffers, args: [workgroupBytes / 4 - 1, 9] }]);
    expect(await wordsOf(backend, buffers.at(-1), 1)).toEqual([9]);
  });
});
