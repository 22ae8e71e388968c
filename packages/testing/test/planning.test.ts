// Plans calls near the limits on a backend that holds no memory. Each must fit in 32 bits, or be refused.
import { MAX_LENGTH, openDevice, u32, u64, u8 } from "@upsweep/core";
import { describe, expect, test } from "vitest";
import { EVERY_PRIMITIVE } from "../src/conformance/every-primitive.ts";
import { counted } from "../src/harness/index.ts";
import { checkLaunch } from "../src/simulator/limits.ts";
import { simulatorBackend } from "../src/simulator/index.ts";

const DEVICES = {
  "a large card": {
    dtypes: [u8, u64],
    subgroupWidth: 32,
    capabilities: {
      vendor: "nvidia",
      workgroupBytes: 49_152,
      maxThreads: 1024,
      maxGroups: 2 ** 21,
      maxBufferBytes: 2 ** 35,
    },
  },
  "WebGPU's default limits": { dtypes: [u32] },
  "a CPU": { dtypes: [u32], capabilities: { processor: "cpu", concurrentGroups: 1, maxBufferBytes: 2 ** 32 } },
};

function planningDevice(options) {
  const simulator = simulatorBackend(options);
  const { capabilities } = simulator;
  return openDevice({
    ...simulator,
    allocate(bytes) {
      expect(bytes).toBeLessThanOrEqual(Math.min(capabilities.maxBufferBytes, 2 ** 34));
      return {};
    },
    write() {},
    read: async (_, __, bytes) => new ArrayBuffer(bytes),
    compile: (kernel) => kernel,
    submit(dispatches) {
      for (const dispatch of dispatches) {
        checkLaunch(dispatch.program, capabilities, dispatch, new WeakSet());
        expect(dispatch.groups * dispatch.program.threads).toBeLessThanOrEqual(2 ** 32);
      }
    },
  });
}

describe.each(Object.entries(DEVICES))("on %s", (_, { dtypes, ...options }) => {
  const device = planningDevice(options);
  const most = (dtype) => Math.min(MAX_LENGTH, Math.floor(device.runtime.pool.maxBytes / dtype.bytes));

  test.each(Object.entries(EVERY_PRIMITIVE))("%s plans the longest arrays", (name, primitive) => {
    for (const dtype of dtypes) {
      const longest = Math.min(most(dtype), most(u32));
      for (const length of [2 ** 29 + 1, 2 ** 30 + 1, longest - 1, longest].filter((some) => some <= longest)) {
        device.scope(() => {
          const [x, indices] = [device.empty(dtype, length), device.empty(u32, length)];
          primitive(x, indices);
          if (!/rows|columns/.test(name)) primitive(counted(x, 1), indices);
        });
      }
    }
  });

  test("arrays past the limit are refused, and the limit is named", () => {
    for (const dtype of [u8, u32, u64]) {
      for (const length of [most(dtype) + 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1])
        expect(() => device.empty(dtype, length)).toThrow(`limit of ${most(dtype)}.`);
    }
  });
});
