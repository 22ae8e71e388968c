// Writes IR by hand, faults included, and runs it on a backend.
import { signatureOf } from "@upsweep/ir";

export const storage = (index) => ({ space: "storage", index });
export const shared = (index) => ({ space: "workgroup", index });
export const own = (index) => ({ space: "private", index });

const operand = (value) => (typeof value === "number" ? { value: value >>> 0, type: "u32" } : value);

/** A kernel that reads `input` and writes `output`. Numbers serve as operands. */
export function sketch(header, write) {
  let block = [];
  let nextId = 0;
  const register = (type = "u32") => ({ id: nextId++, type });
  const emit = (statement) => (block.push(statement), statement);
  const nested = (body) => {
    const outer = block;
    const inner = (block = []);
    body?.();
    block = outer;
    return inner;
  };
  const k = {
    emit,
    compute: (operation, ...args) =>
      emit({ kind: "compute", operation, args: args.map(operand), result: register(signatureOf(operation).result) })
        .result,
    addLoosely: (...args) =>
      emit({ kind: "compute", operation: "addF32", args, result: register(), loose: true }).result,
    loadWide: (memory, index, length) =>
      emit({ kind: "load", memory, index: operand(index), results: Array.from({ length }, () => register()) }).results,
    load: (memory, index) => k.loadWide(memory, index, 1)[0],
    uniformLoad: (memory, index) =>
      emit({ kind: "uniformLoad", memory, index: operand(index), result: register() }).result,
    store: (memory, index, ...values) =>
      emit({ kind: "store", memory, index: operand(index), values: values.map(operand), ownsQuad: false }),
    atomic: (operation, memory, index, value) =>
      emit({ kind: "atomic", operation, memory, index: operand(index), value: operand(value), result: register() })
        .result,
    declare: (value) => emit({ kind: "declare", variable: register(value.type), value: operand(value) }).variable,
    get: (variable) => emit({ kind: "get", variable, result: register(variable.type) }).result,
    set: (variable, value) => emit({ kind: "set", variable, value: operand(value) }),
    barrier: (storage = false) => emit({ kind: "barrier", storage }),
    if: (condition, body, otherwise) =>
      emit({ kind: "if", condition, body: nested(body), otherwise: nested(otherwise) }),
    loop: (body) => emit({ kind: "loop", body: nested(body) }),
    breakIf: (condition) => k.if(condition, () => emit({ kind: "break" })),
    repeat(count, body) {
      const counter = k.declare(0);
      k.loop(() => {
        const index = k.get(counter);
        k.breakIf(k.compute("le", count, index));
        body(index);
        k.set(counter, k.compute("add", index, 1));
      });
    },
  };
  write(k, k.compute("localIndex"), k.compute("groupIndex"));
  return {
    name: "sketch",
    threads: 1,
    residentGroups: undefined,
    bindings: [
      { name: "input", writable: false },
      { name: "output", writable: true },
    ],
    argumentCount: 0,
    workgroupArrays: [],
    privateArrays: [],
    body: block,
    ...header,
  };
}

export const [input, output] = [storage(0), storage(1)];

/** The `length` words of output, which start as zeros. */
export async function run(backend, kernel, { groups = 1, words = [0], length = 4 } = {}) {
  const buffers = [Uint32Array.from(words), new Uint32Array(length)].map((data) => {
    const buffer = backend.allocate(16 * Math.ceil(data.length / 4));
    backend.write(buffer, 0, new Uint8Array(data.buffer));
    return buffer;
  });
  backend.submit([{ program: backend.compile(kernel), groups, buffers, args: [] }]);
  return [...new Uint32Array(await backend.read(buffers[1], 0, 4 * length))];
}
