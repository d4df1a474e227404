// The numbers and lengths of WebAssembly's binary format.

export function leb128(value) {
  const bytes = [];
  for (; value >= 128; value >>>= 7) bytes.push((value & 127) | 128);
  return [...bytes, value];
}

/** The bytes, after their length. */
export const sized = (bytes) => Buffer.concat([Buffer.from(leb128(bytes.length)), bytes]);

/** Where the number that starts at `from` ends. */
export const afterLeb128 = (bytes, from) => from + bytes.subarray(from).findIndex((byte) => byte < 128) + 1;
