// The page's elements.
import type { Figures } from "./draw-order.ts";

function find<Found extends Element>(selector: string, kind: new () => Found): Found {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${selector}.`);
}

/** Fills the window. */
export const canvas = find("canvas", HTMLCanvasElement);

/** Whether to sort. Without it, the order goes stale as the camera turns. */
export const sorting = find("#sorting", HTMLInputElement);

const message = find("#message", HTMLElement);
let failed = false;

/** Shows a failure, unless one is shown already: the first is the cause of the rest. */
export function showFailure(error: unknown): void {
  if (failed) return;
  failed = true;
  message.textContent = error instanceof Error ? error.message : String(error);
  message.hidden = false;
}

/** Whether the page should stop. */
export const hasFailed = (): boolean => failed;

/** Shows the panel, with the latest figures. */
export function showFigures(points: number, { visible, timings }: Figures): void {
  const timeOf = (...names: string[]): string => {
    const chosen = timings.filter(({ name }) => names.includes(name));
    const total = chosen.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
    return chosen.length === 0 ? "no timer" : `${total.toFixed(2)} ms`;
  };
  const figures = {
    points: points.toLocaleString("en"),
    visible: visible.toLocaleString("en"),
    sort: timeOf("sortByKey"),
    cull: timeOf("filter", "map"),
  };
  for (const [id, text] of Object.entries(figures)) find(`#${id}`, HTMLElement).textContent = text;
  find("aside", HTMLElement).hidden = false;
  message.hidden = !failed;
}
