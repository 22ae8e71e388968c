import { expect, test } from "vitest";
import { cpuBackend } from "../../backend-cpu/src/index.ts";
import { openDevice } from "../src/index.ts";
import { failure, openCpu } from "./support.ts";

test.each(["allocate", "free", "write", "read", "compile", "release", "submit", "time", "finish", "dispose"])(
  "a backend without %s is refused by name",
  (method) => {
    const message = new RegExp(`backend "cpu".*: ${method} must be a function, and is missing`);
    expect(() => openCpu(() => ({ [method]: undefined }))).toThrow(failure("argument", message));
  },
);

test.each([
  ["maxThreads", 0],
  ["maxGroups", Infinity],
  ["maxBindings", undefined],
  ["workgroupBytes", -4],
  ["concurrentGroups", 1.5],
  ["processor", "npu"],
  ["float64", 1],
  ["subgroups", { minWidth: 24, maxWidth: 32 }],
  ["subgroups", { minWidth: 64, maxWidth: 32 }],
  ["subgroups", { minWidth: 32 }],
])("the capability %s cannot be %o", (name, value) => {
  const replace = ({ capabilities }) => ({ capabilities: { ...capabilities, [name]: value } });
  expect(() => openCpu(replace)).toThrow(failure("argument", new RegExp(`capabilities.${name} must be`)));
});

test("every fault is named at once", () => {
  expect(() => openDevice({})).toThrow(/capabilities must be.*allocate must be.*dispose must be/);
});

test("a promise of a backend is refused", () => {
  expect(() => openDevice(Promise.resolve(cpuBackend()))).toThrow(failure("argument", /Await it first/));
});
