// The two 16-bit float formats, which differ only in how they split 15 bits between exponent and fraction.

/** The bits of the nearest 16-bit float, ties to even. */
export function halfBits(value: number, fractionBits: number): number {
  const bias = (1 << (14 - fractionBits)) - 1;
  const infinity = (2 * bias + 1) << fractionBits;
  if (Number.isNaN(value)) return infinity | (1 << (fractionBits - 1));
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.abs(value);
  if (magnitude >= 2 ** (bias + 1)) return sign | infinity;
  // Where log2 is off by one, the value is within rounding of a power of two and the carry mends it.
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), 1 - bias);
  const scaled = magnitude * 2 ** (fractionBits - exponent);
  const significand = scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled);
  return sign | (((exponent + bias - 1) << fractionBits) + significand);
}

/** The exact value of a 16-bit float. */
export function halfValue(bits: number, fractionBits: number): number {
  const bias = (1 << (14 - fractionBits)) - 1;
  const exponent = (bits & 0x7fff) >> fractionBits;
  const fraction = bits & ((1 << fractionBits) - 1);
  const sign = bits >= 0x8000 ? -1 : 1;
  if (exponent === 2 * bias + 1) return fraction === 0 ? sign * Infinity : NaN;
  const significand = exponent === 0 ? fraction : fraction + (1 << fractionBits);
  return sign * significand * 2 ** (Math.max(exponent, 1) - bias - fractionBits);
}
