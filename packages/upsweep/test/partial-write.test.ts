import { simulatorBackend } from "../../testing/src/index.ts";
import { expect, test } from "vitest";
import { createDevice, u8 } from "../src/index.ts";

test("the simulator lets slices of a new array be written a part of a word at a time", async () => {
  const device = await createDevice({ backend: simulatorBackend() });
  const bytes = device.empty(u8, 7);
  bytes.slice(0, 1).write(Uint8Array.of(1));
  bytes.slice(1).write(Uint8Array.of(2, 3, 4, 5, 6, 7));
  expect([...(await bytes.read())]).toEqual([1, 2, 3, 4, 5, 6, 7]);
  device.dispose();
});
