/** Builds requests, and spells them as the command lines that do the same. */
import type { Argument, Request } from "./protocol";

/** A flag is a boolean, and a repeated option is a list. An empty text is left out. */
export type Options = Readonly<Record<string, string | boolean | readonly string[] | undefined>>;

function toArguments(options: Options): Argument[] {
  return Object.entries(options).flatMap(([name, value]): Argument[] => {
    if (typeof value === "object") return value.map((item) => [name, item]);
    if (typeof value === "string") return value.trim() === "" ? [] : [[name, value]];
    return value ? [[name, null]] : [];
  });
}

export function command(name: string, bare: readonly string[], options: Options = {}): Request {
  const positional = bare.map((value): Argument => [null, value]);
  return extend({ command: name, arguments: positional }, options);
}

export function extend(request: Request, options: Options): Request {
  return { ...request, arguments: [...request.arguments, ...toArguments(options)] };
}

/** A command whose one bare argument is a file with this text. */
export function onFile(name: string, file: string, text: string, options: Options = {}): Request {
  return { ...command(name, [file], options), files: { [file]: text } };
}

/** Quotes for a POSIX shell, so that a crafted link cannot put a second command into the line. */
function quote(word: string): string {
  return /^[\w.,:/+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

export function commandLine(request: Request): string {
  const words = request.arguments.flatMap(([name, value]) => [
    ...(name === null ? [] : [`--${name}`]),
    ...(value === null ? [] : [quote(value)]),
  ]);
  return ["jocus", request.command, ...words].join(" ");
}

/** Files can be large, so their texts are compared as they are, which is quick for the very same string. */
export function isSame(one: Request | null, other: Request | null): boolean {
  const outline = (request: Request | null) =>
    JSON.stringify(request && { ...request, files: Object.keys(request.files ?? {}) });
  const files = Object.entries(one?.files ?? {});
  return outline(one) === outline(other) && files.every(([name, text]) => other?.files?.[name] === text);
}
