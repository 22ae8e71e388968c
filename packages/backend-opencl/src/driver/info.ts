// Decodes the answers of the driver's clGet...Info functions. A question that it cannot answer gives nothing or 0.

/** The last three parameters of every such function. */
export type Query = (bytes: number, value: Uint8Array | null, bytesNeeded: BigUint64Array | null) => number;

function queryBytes(query: Query): Uint8Array {
  const needed = new BigUint64Array(1);
  const bytes = new Uint8Array(query(0, null, needed) === 0 ? Number(needed[0]) : 0);
  return bytes.length > 0 && query(bytes.length, bytes, null) === 0 ? bytes : new Uint8Array(0);
}

/** An answer that is a C string. */
export function queryText(query: Query): string {
  return new TextDecoder().decode(queryBytes(query)).replaceAll("\0", "").trim();
}

/** An answer that is an unsigned number of any width. */
export function queryNumber(query: Query): number {
  return queryBytes(query).reduceRight((number, byte) => number * 256 + byte, 0);
}

/** An answer that is one handle or an array of them. */
export function queryHandles(query: Query): bigint[] {
  return [...new BigUint64Array(queryBytes(query).buffer)];
}

/** An answer that is an array of `size_t`. */
export function querySizes(query: Query): number[] {
  return queryHandles(query).map(Number);
}
