import { mapWords, wordsOf, type Builder, type Index, type Item } from "@upsweep/kernel";

/** Items in workgroup memory. */
export interface SharedItems<T extends Item> {
  load(index: Index): T;
  store(index: Index, item: T): void;
}

/** Room for `length` items of the same form as `like`, word by word so that neighbours use different banks. */
export function sharedItems<T extends Item>(k: Builder, name: string, like: T, length: number): SharedItems<T> {
  const words = k.shared(name, wordsOf(like).length * length);
  return {
    load: (index) => mapWords(like, (_, plane) => words.from(plane * length).load(index)),
    store: (index, item) => wordsOf(item).forEach((bits, plane) => words.from(plane * length).store(index, bits)),
  };
}
