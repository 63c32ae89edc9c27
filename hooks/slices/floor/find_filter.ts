/** Works out which files a `find` may act on, without running it. */
import { basename } from "pathe";
import type { Call, Word } from "../../kernel/shell/script.ts";
import { wildcardSource } from "../../kernel/shell/wildcard.ts";

/** A file or folder, by the path that `find` would print for it. */
interface Entry {
  readonly shown: string;
  readonly isFolder: boolean;
  /** Set as the expression is tried on it. */
  acted?: boolean;
  pruned?: boolean;
}

/** 1 is yes, 0 is no, and a half is "it depends on something that was not looked at", such as an age. */
type Truth = number;
/** `reached` is whether evaluation gets as far as this test. */
type Test = (entry: Entry, reached: Truth) => Truth;

const MAYBE = 0.5;
const TAKES_VALUE =
  /^-([acmB](time|min)|\w?newer\w*|size|perm|user|group|[ug]id|links|inum|samefile|i?regex|regextype|i?lname|fstype|f?printf|fprint0?|xtype)$/;

/** What a `find` call looks at. */
export interface FindFilter {
  readonly roots: readonly Word[];
  /** The patterns of its `-name` tests, when a file must match one of them. */
  readonly names: readonly string[];
  /** Whether it tests nothing but the type. */
  readonly takesAll: boolean;
  /** Whether the file at these path parts below a root may be acted on, or, with `recursive`, a folder above it. */
  picks(root: string, parts: readonly string[], recursive: boolean): boolean;
  /** Whether nothing at or below this folder can be acted on. */
  skips(root: string, parts: readonly string[], recursive: boolean): boolean;
}

/** Reads a `find` call. `action` is the one that matters: `-delete`, an `-exec`, or printing. */
export function findFilter(find: Call, action: "delete" | "exec" | "print"): FindFilter {
  const words = find.args.slice(Math.max(find.args.findIndex(({ text }) => !/^-[HLPEx]$/.test(text)), 0));
  let at = words.findIndex(({ text }) => /^[-(!]/.test(text));
  if (at < 0) at = words.length;
  const roots = words.slice(0, at);
  const names: string[] = [];
  const depth = { "-mindepth": 0, "-maxdepth": Infinity };
  let takesAll = true;
  let hasAction = false;
  const next = (...texts: string[]): boolean => texts.includes(words[at]?.text) && ++at > 0;
  const act = (kind: string, result: Truth): Test => {
    hasAction = true;
    return (entry, reached) => (entry.acted ||= kind === action && reached > 0, result);
  };

  function either(): Test {
    const tests = [both()];
    while (next("-o", "-or", ",")) tests.push(both());
    return (entry, reached) => tests.reduce((so, test) => Math.max(so, test(entry, Math.min(reached, 1 - so))), 0);
  }
  function both(): Test {
    const tests: Test[] = [];
    while (at < words.length && !/^(-o|-or|,|\))$/.test(words[at].text)) if (!next("-a", "-and")) tests.push(single());
    return (entry, reached) => tests.reduce((so, test) => Math.min(so, test(entry, Math.min(reached, so))), 1);
  }
  function single(): Test {
    if (next("!", "-not")) {
      const before = names.length;
      const test = single();
      names.length = before;
      return (entry, reached) => 1 - test(entry, reached);
    }
    if (next("(")) {
      const test = either();
      next(")");
      return test;
    }
    const name = words[at++]?.text ?? "";
    if (name === "-mindepth" || name === "-maxdepth") {
      const value = Number(words[at++]?.text);
      if (value >= 0) depth[name] = value;
      return () => 1;
    }
    if (/^-(depth|xdev|mount|true|follow)$/.test(name)) return () => 1;
    if (name === "-delete") return act("delete", 1);
    if (/^-(print0?|ls)$/.test(name)) return act("print", 1);
    if (name === "-prune") return (entry, reached) => (entry.pruned ||= reached === 1 && action !== "delete", 1);
    if (/^-(exec|ok)(dir)?$/.test(name)) {
      while (at < words.length && !next(";", "+")) at++;
      return act("exec", MAYBE);
    }
    if (name === "-type") {
      const types = words[at++]?.text ?? "";
      return ({ isFolder }) => Number(types.includes(isFolder ? "d" : "f"));
    }
    takesAll = false;
    // An empty file or folder holds nothing to lose.
    if (name === "-empty") return () => 0;
    const [, anyCase, subject] = /^-(i?)(name|path|wholename)$/.exec(name) ?? [];
    const value = subject || TAKES_VALUE.test(name) ? words[at++] : undefined;
    if (name === "-size" && /^0c?$/.test(value?.text ?? "")) return () => 0;
    // Only what every dialect of regular expressions reads alike.
    if (name === "-regex" && /^(\.\*)?(?:[\w/.-]|\\\.)*\$?$/.test(value?.text ?? "(")) {
      const pattern = new RegExp(`^${value!.text}$`);
      return ({ shown }) => Number(pattern.test(shown));
    }
    if (!subject || !value?.known) return () => MAYBE;
    if (subject === "name") names.push(value.text);
    const pattern = new RegExp(`^${wildcardSource(value.text)}$`, anyCase);
    return ({ shown }) => Number(pattern.test(subject === "name" ? basename(shown) : shown));
  }

  const expression = either();
  /** Follows a path down from its root, and says where that ends. */
  const descend = (
    root: string,
    parts: readonly string[],
    recursive: boolean,
    endsInFolder: boolean,
  ): "acted" | "cut" | "open" => {
    for (let level = 0; level <= parts.length; level++) {
      if (level > depth["-maxdepth"]) return "cut";
      if (level < depth["-mindepth"]) continue;
      const isFolder = level < parts.length || endsInFolder;
      const entry: Entry = { shown: [root.replace(/\/$/, ""), ...parts.slice(0, level)].join("/"), isFolder };
      const matched = expression(entry, 1) > 0;
      // `rm` refuses to delete "." and "..".
      const takes = !isFolder || recursive && !/(^|\/)\.\.?$/.test(entry.shown);
      if ((hasAction ? entry.acted : matched) && takes) return "acted";
      if (entry.pruned) return "cut";
    }
    return "open";
  };
  const picks: FindFilter["picks"] = (root, parts, recursive) => descend(root, parts, recursive, false) === "acted";
  // Each `-o` must bring a name of its own, or some files are picked whatever they are called.
  const onlyNames = words.filter(({ text }) => /^(-o|-or|,)$/.test(text)).length < names.length &&
    !picks(".", ["\0"], false);
  return {
    roots,
    names: onlyNames ? names : [],
    takesAll,
    picks,
    skips: (root, parts, recursive) => descend(root, parts, recursive, true) === "cut",
  };
}
