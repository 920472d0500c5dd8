/** The large parts of the page, which tools/bundle.ts defines as gzip in base64. */
import { strToU8 } from "fflate";

declare const PACKED_WORKER: string;
declare const PACKED_LIBRARY: string;
declare const PACKED_NOTICES: string;

function unpack(packed: string): Response {
  const gzip = new Blob([strToU8(atob(packed), true)]);
  return new Response(gzip.stream().pipeThrough(new DecompressionStream("gzip")));
}

export const workerScript = async () => unpack(PACKED_WORKER).arrayBuffer();
export const libraryCode = async () => unpack(PACKED_LIBRARY).arrayBuffer();
export const licenceNotices = async () => unpack(PACKED_NOTICES).text();
