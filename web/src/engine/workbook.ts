/** Gathers the cells of an Excel workbook, a sheet a table. Cells are strings or numbers, never formulas. */
import writeWorkbook, { type Cell } from "write-excel-file/universal";

const WHITE = 0xffffff;
const MOST_CELL_LETTERS = 32767;
/** A cell takes about this much memory on its way into the file. */
const CELL_BYTES = 256;

/** Excel wants distinct names of at most 31 letters, without certain signs. */
function sheetName(caption: string, index: number): string {
  return `${index + 1} ${caption.replace(/[[\]:*?/\\']/g, " ")}`.slice(0, 31).trim();
}

/**
 * Excel reads _x0041_ as a letter unless it is escaped. And write-excel-file keeps its strings in a plain
 * object, so "constructor" and the like must be told apart from its members, by a NUL that it later drops.
 */
function literal(text: string): string {
  return text in Object.prototype ? `${text}\0` : text.replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
}

export class Workbook {
  private readonly sheets: { sheet: string; data: Cell[][] }[] = [];
  private size = 0;
  overflowed = false;

  constructor(private readonly mostBytes: number) {}

  get isEmpty(): boolean {
    return this.sheets.length === 0;
  }

  addSheet(caption: string): void {
    this.sheets.push({ sheet: sheetName(caption, this.sheets.length), data: [] });
  }

  /** To the last sheet. False if there is no room for it. */
  addCell(row: number, column: number, value: string, isNumber: boolean, rgb: number): boolean {
    const rows = this.sheets.at(-1)?.data ?? [];
    (rows[row] ??= [])[column] = {
      value: isNumber ? Number(value) : literal(value),
      fontWeight: row === 0 ? "bold" : undefined,
      backgroundColor: rgb === WHITE ? undefined : `#${rgb.toString(16).padStart(6, "0")}`,
    };
    this.size += CELL_BYTES;
    this.overflowed ||= this.size > this.mostBytes || value.length > MOST_CELL_LETTERS;
    return !this.overflowed;
  }

  async toBytes(): Promise<Uint8Array<ArrayBuffer>> {
    const frozen = this.sheets.map((sheet) => ({ ...sheet, stickyRowsCount: 1, stickyColumnsCount: 1 }));
    return new Uint8Array(await (await writeWorkbook(frozen).toBlob()).arrayBuffer());
  }
}
