export { openOpenCl, type OpenClOptions } from "./open.ts";
export { printOpenCl } from "./printer/print.ts";
export type { OpenClTarget } from "./printer/target.ts";
