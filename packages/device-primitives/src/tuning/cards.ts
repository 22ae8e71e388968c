// What tuning knows of kinds of hardware.
import type { Call, Capabilities } from "@upsweep/core";

/** The cards that the large tiles were measured on. Others get tiles that suit any GPU. */
export function isLargeNvidia({ vendor, workgroupBytes, maxThreads }: Capabilities): boolean {
  return vendor === "nvidia" && workgroupBytes >= 47 * 1024 && maxThreads >= 1024;
}

/** The largest tiles fill such a card only from a few million items on, and they take a second to compile. */
export function takesLargestTiles({ capabilities, longestInput }: Call): boolean {
  return isLargeNvidia(capabilities) && longestInput >= 4096 * capabilities.concurrentGroups;
}

/** Apple's and Arm's GPUs can starve a workgroup that another one waits for, so there waiting is short. */
export const patienceOf = ({ vendor, processor }: Capabilities): number =>
  processor === "cpu" ? 2 ** 14 : vendor === "nvidia" ? 512 : 16;

export const floorPowerOfTwo = (value: number): number => 2 ** Math.floor(Math.log2(value));
