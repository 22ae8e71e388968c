// Finds races. Each access leaves a mark: the number of who made it plus the start of the current phase. A barrier
// starts a phase past all earlier marks, so nothing needs clearing. Workgroups race as threads with no barrier do.

/** No thread or workgroup. */
export const NOBODY = -1;

const [WRITE, READ, UPDATE, TOUCH] = [0, 1, 2, 3] as const;

/** The kinds of access. `update` is an atomic that writes; `touch` is an atomic load or a store of part of a word. */
export const Access = { write: WRITE, read: READ, update: UPDATE, touch: TOUCH } as const;
export type Access = (typeof Access)[keyof typeof Access];

/** The marks that a workgroup's threads leave until their next barrier. */
export interface Phase {
  /** The number of threads. As a thread's number, it stands for several threads. */
  readonly size: number;
  readonly start: number;
  /** The start of the phase for plain writes, which in storage only a storage barrier ends. */
  readonly writeStart: number;
}

type Marks = Float64Array | undefined;

/** Who last used each word of a memory, in each way. */
export class History {
  readonly #words: number;
  /** Most memories see one or two kinds of access, so marks are made on demand. */
  readonly #marks: [Marks, Marks, Marks, Marks] = [undefined, undefined, undefined, undefined];

  constructor(words: number) {
    this.#words = words;
  }

  /** Notes an access, and gives who it races with. */
  note(access: Access, word: number, who: number, { size, start, writeStart }: Phase): number {
    const marks = this.#marks;
    const own = (marks[access] ??= new Float64Array(this.#words));
    let other = rival(marks[WRITE], word, who, writeStart, size);
    if (access === WRITE) own[word] = writeStart + who;
    else own[word] = start + (rival(own, word, who, start, size) === NOBODY ? who : size);
    if (other === NOBODY && (access === WRITE || access === UPDATE)) other = rival(marks[READ], word, who, start, size);
    if (other === NOBODY && (access === WRITE || access === READ)) other = rival(marks[UPDATE], word, who, start, size);
    return other === NOBODY && access === WRITE ? rival(marks[TOUCH], word, who, start, size) : other;
  }
}

function rival(marks: Marks, word: number, who: number, start: number, size: number): number {
  if (marks === undefined) return NOBODY;
  const other = (marks[word] ?? 0) - start;
  return other >= 0 && other <= size && other !== who ? other | 0 : NOBODY;
}
