import { cpuBackend } from "../../backend-cpu/src/index.ts";
import { openDevice, runCall } from "../../core/src/index.ts";
import { walk } from "../../ir/src/index.ts";
import { defineKernel, Fragment, storageWords, word } from "../src/index.ts";

export const ONE_THREAD = { groups: 1, threads: 1 };

/** A CPU device with some capabilities replaced, and the kernels that it has compiled. */
export function openCpu(capabilities = {}) {
  const backend = cpuBackend();
  const kernels = [];
  const device = openDevice({
    ...backend,
    capabilities: { ...backend.capabilities, ...capabilities },
    compile(kernel) {
      kernels.push(kernel);
      return backend.compile(kernel);
    },
  });
  return { device, kernels };
}

/** Runs `body(k, words)` on one thread, and reads the words back. */
export function runBody(device, initial, body) {
  const array = device.array(Uint32Array.from(initial));
  const kernel = defineKernel("body", (k, { words }) => void body(k, words));
  runCall("test", { array }, (call) => kernel(call, ONE_THREAD, { words: storageWords(array, "write") }));
  return array.read();
}

const applyKernel = defineKernel("apply", (_, { words, callback }) => words.store(0, callback(words.load(0))));

/** Applies a callback of one u32, traced as a user's is. */
export function runCallback(device, input, callback) {
  const array = device.array(Uint32Array.of(input));
  runCall("test", { array }, (call) =>
    applyKernel(call, ONE_THREAD, {
      words: storageWords(array, "write"),
      callback: new Fragment(
        call,
        "the callback",
        () => [word(0)],
        ([value]) => callback(value),
      ),
    }),
  );
  return array.read().then(([result]) => result);
}

/** The operations that a kernel computes, in order. */
export function operationsIn(kernel) {
  const operations = [];
  walk(kernel.body, (statement) => {
    if (statement.kind === "compute") operations.push(statement.operation);
  });
  return operations;
}
