// Small kernels as plain IR. Child processes import this too, so it must not import vitest.
export const word = (id) => ({ id, type: "u32" });
export const literal = (value) => ({ value, type: "u32" });
export const out = { space: "storage", index: 0 };
export const put = (index, ...values) => ({ kind: "store", memory: out, index, values, ownsQuad: false });

const blank = { name: "probe", threads: 1, residentGroups: undefined, workgroupArrays: [], privateArrays: [] };

/** A kernel with one output, whose launch arguments are the registers 0 and 1. */
export function kernelWith(body, fields = {}) {
  const args = [0, 1].map((index) => ({ kind: "argument", result: word(index), index }));
  return {
    ...blank,
    bindings: [{ name: "out", writable: true }],
    argumentCount: 2,
    body: [...args, ...body],
    ...fields,
  };
}

/** out[first argument] = second argument. */
export const assign = kernelWith([put(word(0), word(1))]);

export const assignment = (program, buffer, index, value) => ({
  program,
  groups: 1,
  buffers: [buffer],
  args: [index, value],
});
