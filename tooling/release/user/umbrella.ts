// Like the other programs here, this never disposes its device, and must exit all the same.
import { createDevice, sort } from "upsweep";

declare const process: { argv: [string, string, "cpu" | "webgpu" | "opencl"] };

const device = await createDevice({ backend: process.argv[2] });
const sorted: Float32Array = await sort(device.array(new Float32Array([3, 1, 2]))).read();
const ranks = device.array(new Uint32Array([2, 0, 1]));
const items = device.array(new Uint32Array([0, 1, 2]));
const ranked = await sort(items, { compare: (left, right) => ranks.at(left).lt(ranks.at(right)) }).read();
console.log(sorted.join(), ranked.join());

// Types that failed to resolve would be `any`, and accept everything above.
type Item = ReturnType<typeof ranks.at>;
true satisfies 0 extends 1 & Item ? false : true;
