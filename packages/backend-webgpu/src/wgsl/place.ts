/** Where one of the kernel's arrays of words lies in a WGSL array. */
export interface Place {
  /** The WGSL variable. */
  readonly name: string;
  readonly atomic: boolean;
  /** The words in one of the variable's elements: 1, 2 or 4. */
  readonly width: number;
  /** The element that holds the array's first word. */
  readonly offset: number;
  /** The array's words. Infinite for storage, whose size the compiler does not know. */
  readonly length: number;
}

/** The WGSL type of a variable's elements. */
export function elementType({ atomic, width }: Pick<Place, "atomic" | "width">): string {
  if (atomic) return "atomic<u32>";
  return width === 1 ? "u32" : `vec${width}<u32>`;
}
