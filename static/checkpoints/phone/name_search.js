// Finds Søren for "soren", and Renée Köhl for "kohl, renee", with no server to ask.

const { compare } = new Intl.Collator("en", { sensitivity: "base" });
const has = (name, word) => name.split("").some((_, at) => compare(name.slice(at, at + word.length), word) === 0);

export const hasEveryWord = (name, typed) => typed.split(/[\s,]+/).every((word) => !word || has(name, word));
