// The scene: a trefoil knot of twisted strands.
import { f32, record, u32 } from "upsweep";
import { vec3, type Vec3 } from "wgpu-matrix";

/** One point, laid out as the shader's `Splat`. The colour is RGBA bytes. */
export const Splat = record({ x: f32, y: f32, z: f32, color: u32 });

const TURN = 2 * Math.PI;
const STRANDS = 5;
const TWISTS = 4;
const STEPS = 4096;
const LIGHT = vec3.normalize([0.3, 0.9, 0.4]);

/** The middle of the rope, `along` of the way round. */
function knotAt(along: number): Vec3 {
  const reach = 1 + 0.48 * Math.cos(3 * TURN * along);
  return vec3.create(
    reach * Math.sin(2 * TURN * along),
    reach * Math.cos(2 * TURN * along),
    0.55 * Math.sin(3 * TURN * along),
  );
}

/** The rope's middle, and a function that gives the directions across it. */
function crossSectionAt(along: number) {
  const middle = knotAt(along);
  const forward = vec3.normalize(vec3.subtract(knotAt(along + 1e-3), middle));
  const side = vec3.normalize(vec3.cross(forward, [0, 0, 1]));
  const up = vec3.cross(side, forward);
  const across = (angle: number): Vec3 => vec3.addScaled(vec3.scale(side, Math.cos(angle)), up, Math.sin(angle));
  return { middle, forward, across };
}

function colorOf(hue: number, brightness: number, opacity: number): number[] {
  const channel = (phase: number): number => brightness * (0.6 + 0.4 * Math.cos(TURN * (hue + phase)));
  return [channel(0), channel(0.36), channel(0.62), opacity].map((value) => 255 * value);
}

/** The bytes of `count` points. */
export function makeCloud(count: number): ArrayBuffer {
  const bytes = new ArrayBuffer(count * Splat.bytes);
  const [floats, channels] = [new Float32Array(bytes), new Uint8ClampedArray(bytes)];
  for (let step = 0, index = 0; step < STEPS; step++) {
    const along = step / STEPS;
    const { middle, forward, across } = crossSectionAt(along);
    for (; index < (count * (step + 1)) / STEPS; index++) {
      const strand = (index % STRANDS) / STRANDS;
      const isDust = index % 16 === 0;
      const outward = across(TURN * Math.random());
      const position = vec3.addScaled(middle, across(TURN * (strand + TWISTS * along)), 0.19);
      vec3.addScaled(position, outward, isDust ? 0.09 - 0.16 * Math.log(1 - Math.random()) : 0.085, position);
      vec3.addScaled(position, forward, 0.004 * Math.random(), position);
      const brightness = isDust ? 1.2 : 0.75 + 0.45 * vec3.dot(outward, LIGHT);
      floats.set(position, 4 * index);
      channels.set(colorOf(along + 0.3 * strand, brightness, isDust ? 0.25 : 0.7), index * Splat.bytes + 12);
    }
  }
  return bytes;
}
