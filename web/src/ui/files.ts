/** Turns a reply into a file, and hands the file to the browser. */
import type { Reply } from "../engine/protocol";

/** Each form that the page can save, and the library's format that it is made from. */
export const SOURCE_FORMATS = {
  txt: "text",
  md: "md",
  html: "html",
  csv: "csv",
  xlsx: "xlsx",
  svg: "svg",
  png: "svg",
  dot: "dot",
  json: "json",
};

export type Extension = keyof typeof SOURCE_FORMATS;

/** A PNG is drawn at twice the picture's size, within what a phone's canvas allows. */
const PNG_SCALE = 2;
const PNG_LONGEST_SIDE = 4096;

async function toPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, PNG_LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function toFile(reply: Reply, extension: Extension): Promise<Blob> {
  const output = new Blob([reply.output]);
  return extension === "png" ? toPng(output) : output;
}

export function save(name: string, file: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(file);
  link.click();
  // Some browsers fetch the address only after asking the user where to save.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
