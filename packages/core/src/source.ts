// Where an array's items come from.
import type { DeviceArray } from "./device-array.ts";
import type { Storage } from "./memory/storage.ts";

/** How a lazy array's items are computed. `@upsweep/collective` adds the computation itself to this. */
export interface Recipe {
  /** The arrays that it reads at any index, beside its column. */
  readonly captured: readonly DeviceArray[];
  /** The buffers that it binds beside its column's. */
  readonly bufferCount: number;
  /** Computes any array, lazy in whole or in part, into a new one. */
  evaluate(array: DeviceArray): DeviceArray;
}

/** Items packed in a buffer from an item offset on, one column for each field, or computed as they are read. */
export type Source =
  | { readonly kind: "buffer"; readonly storage: Storage; readonly offset: number }
  | { readonly kind: "zip"; readonly columns: readonly DeviceArray[] }
  | {
      readonly kind: "lazy";
      /** The array, if any, whose item at each index goes into this one's. */
      readonly columns: readonly DeviceArray[];
      /** The index that the recipe gives to the first item. */
      readonly offset: number;
      readonly recipe: Recipe;
    };

/** The arrays that line up with an array item by item. Their views and counts follow its own. */
export function columnsOf({ source }: DeviceArray): readonly DeviceArray[] {
  return source.kind === "buffer" ? [] : source.columns;
}

/** Every array that an array is directly made of. */
export function partsOf(array: DeviceArray): readonly DeviceArray[] {
  const { source } = array;
  return source.kind === "lazy" ? [...source.columns, ...source.recipe.captured] : columnsOf(array);
}

/** The recipes of an array and of its columns at any depth. There are none where all items lie in memory. */
export function recipesOf(array: DeviceArray): Recipe[] {
  const { source } = array;
  if (source.kind === "buffer") return [];
  return [...(source.kind === "lazy" ? [source.recipe] : []), ...source.columns.flatMap(recipesOf)];
}
