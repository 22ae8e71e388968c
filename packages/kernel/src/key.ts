// The text that identifies a kernel's variant. Joining and hashing it anew would be half the cost of a warm call, so
// keys form a tree of the steps taken before, and the same steps lead to the same string.

/** Plain data, or a mark of structure that no data can imitate. A mark's description is its one-letter spelling. */
export type Token = string | number | boolean | undefined | symbol;

/** About how much memory the tree may take before a new one is started. */
const MAX_TREE_BYTES = 2 ** 22;
const NODE_BYTES = 128;

let root: Key | undefined;
let treeBytes = 0;

export class Key {
  readonly text: string;
  readonly #token: Token;
  /** The step taken last, which is nearly always the next one too. */
  #latest: Key | undefined;
  #branches: Map<Token, Key> | undefined;

  private constructor(text: string, token: Token) {
    this.text = text;
    this.#token = token;
  }

  static empty(): Key {
    if (root !== undefined && treeBytes < MAX_TREE_BYTES) return root;
    treeBytes = 0;
    return (root = new Key("", undefined));
  }

  with(token: Token): Key {
    const latest = this.#latest;
    if (latest !== undefined && latest.#token === token) return latest;
    if (latest !== undefined) this.#branches ??= new Map([[latest.#token, latest]]);
    return (this.#latest = this.#branches?.get(token) ?? this.#grow(token));
  }

  #grow(token: Token): Key {
    const spelling = spell(token);
    treeBytes += NODE_BYTES + spelling.length;
    const key = new Key(this.text + spelling, token);
    this.#branches?.set(token, key);
    return key;
  }
}

function spell(token: Token): string {
  if (typeof token === "symbol") return `#${token.description}`;
  return typeof token === "string" ? `${token.length}:${token}` : `${token};`;
}
