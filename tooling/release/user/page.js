import { openWebGpu } from "@upsweep/backend-webgpu";
import { openDevice } from "@upsweep/core";
import { sort } from "@upsweep/device-primitives";

const device = openDevice(await openWebGpu());
const sorted = await sort(device.array(new Float32Array([3, 1, 2]))).read();
const ranks = device.array(new Uint32Array([2, 0, 1]));
const items = device.array(new Uint32Array([0, 1, 2]));
const ranked = await sort(items, { compare: (left, right) => ranks.at(left).lt(ranks.at(right)) }).read();
console.log(sorted.join(), ranked.join());
