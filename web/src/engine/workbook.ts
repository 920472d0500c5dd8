/**
 * Writes an Excel workbook as its cells arrive, a sheet a table, with frozen headers. Cells are strings or
 * numbers, never formulas. It is zipped on the way, so a long table is never held whole.
 */
import { strToU8, Zip, ZipDeflate } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = "application/vnd.openxmlformats-";
const FROZEN = '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>';
const WHITE = 0xffffff;
const BOLD = 1 << 24;
const MOST_CELL_LETTERS = 32767;
const PIECE_LETTERS = 1 << 16;

/** What XML cannot hold Excel spells as _xHHHH_, so that spelling must be escaped too. */
function escape(text: string): string {
  return text.replace(/[&<>"]|[^\t\n -\ufffd]|_(?=x[\da-f]{4}_)/gi, (letter) => {
    const code = letter.charCodeAt(0);
    return '&<>"'.includes(letter) ? `&#${code};` : `_x${code.toString(16).padStart(4, "0")}_`;
  });
}

/** Excel wants distinct names of at most 31 letters, without certain signs. */
function sheetName(caption: string, index: number): string {
  const name = `${index + 1} ${caption.replace(/[[\]:*?/\\']/g, " ")}`;
  return name.slice(0, 31).trim();
}

/** A to Z, then AA. */
function columnName(column: number): string {
  const last = String.fromCharCode("A".charCodeAt(0) + (column % 26));
  return column < 26 ? last : columnName(Math.floor(column / 26) - 1) + last;
}

function list(tag: string, items: string[]): string {
  return `<${tag} count="${items.length}">${items.join("")}</${tag}>`;
}

/** Each part is named by its kind and its path, and gets its place in the list as its id. */
function relations(parts: [kind: string, path: string][]): string {
  const links = parts.map(
    ([kind, path], index) => `<Relationship Id="r${index}" Type="${RELATIONS}/${kind}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join("")}</Relationships>`;
}

/** A look is a colour, plus BOLD. The first two fills are reserved by Excel. */
function styles(looks: number[]): string {
  const colour = (look: number) => (look & WHITE).toString(16).padStart(6, "0");
  const fonts = ["", "<b/>"].map((weight) => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`);
  const fills = [
    '"none">',
    '"gray125">',
    ...looks.map((look) => `"solid"><fgColor rgb="ff${colour(look)}"/>`),
  ].map((pattern) => `<fill><patternFill patternType=${pattern}</patternFill></fill>`);
  const formats = looks.map((look, index) => {
    const fill = (look & WHITE) === WHITE ? 0 : index + 2;
    return `<xf fontId="${look & BOLD ? 1 : 0}" fillId="${fill}" xfId="0" applyFont="1" applyFill="1"/>`;
  });
  const lists = {
    fonts,
    fills,
    borders: ["<border/>"],
    cellStyleXfs: ["<xf/>"],
    cellXfs: formats,
    cellStyles: ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
  };
  const body = Object.entries(lists).map(([tag, items]) => list(tag, items));
  return `<styleSheet ${MAIN}>${body.join("")}</styleSheet>`;
}

export class Workbook {
  private readonly zip: Zip;
  private readonly names: string[] = [];
  private readonly looks = [WHITE];
  private part?: ZipDeflate;
  private waiting = "";

  constructor(write: (piece: Uint8Array) => void) {
    this.zip = new Zip((error, piece) => {
      if (error) throw error;
      write(piece);
    });
  }

  /** Ends the part before. */
  private beginPart(path: string, xml: string): void {
    this.part?.push(strToU8(this.waiting), true);
    this.part = new ZipDeflate(path, { level: 1 });
    this.zip.add(this.part);
    this.waiting = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`;
  }

  private endSheet(): void {
    if (this.names.length > 0) this.waiting += "</row></sheetData></worksheet>";
  }

  addSheet(caption: string): void {
    this.endSheet();
    this.names.push(sheetName(caption, this.names.length));
    const views = `<sheetViews><sheetView workbookViewId="0">${FROZEN}</sheetView></sheetViews>`;
    this.beginPart(`xl/worksheets/sheet${this.names.length}.xml`, `<worksheet ${MAIN}>${views}<sheetData>`);
  }

  /** Cells come in order, each row from column 0. False if Excel could not hold this one. */
  addCell(row: number, column: number, value: string, isNumber: boolean, rgb: number): boolean {
    if (value.length > MOST_CELL_LETTERS) return false;
    const look = row === 0 ? rgb | BOLD : rgb;
    if (!this.looks.includes(look)) this.looks.push(look);
    const cell = `<c r="${columnName(column)}${row + 1}" s="${this.looks.indexOf(look)}"`;
    if (column === 0) this.waiting += `${row === 0 ? "" : "</row>"}<row r="${row + 1}">`;
    const space = value === value.trim() ? "" : ' xml:space="preserve"';
    this.waiting += isNumber
      ? `${cell}><v>${value}</v></c>`
      : `${cell} t="inlineStr"><is><t${space}>${escape(value)}</t></is></c>`;
    if (this.waiting.length > PIECE_LETTERS) {
      this.part?.push(strToU8(this.waiting));
      this.waiting = "";
    }
    return true;
  }

  /** Writes nothing if there has been no sheet. */
  finish(): void {
    if (this.names.length === 0) return;
    this.endSheet();
    const sheets = this.names.map(
      (name, index) => `<sheet name="${escape(name)}" sheetId="${index + 1}" r:id="r${index}"/>`,
    );
    const parts = this.names.map((_, index): [string, string] => [
      "worksheet",
      `worksheets/sheet${index + 1}.xml`,
    ]);
    parts.push(["styles", "styles.xml"]);
    const types = [...parts, ["sheet.main", "workbook.xml"]].map(
      ([kind, path]) =>
        `<Override PartName="/xl/${path}" ContentType="${MEDIA}officedocument.spreadsheetml.${kind}+xml"/>`,
    );
    types.unshift(`<Default Extension="rels" ContentType="${MEDIA}package.relationships+xml"/>`);
    const rest = {
      "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${sheets.join("")}</sheets></workbook>`,
      "xl/styles.xml": styles(this.looks),
      "xl/_rels/workbook.xml.rels": relations(parts),
      "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
      "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join("")}</Types>`,
    };
    for (const [path, xml] of Object.entries(rest)) this.beginPart(path, xml);
    this.part?.push(strToU8(this.waiting), true);
    this.zip.end();
  }
}
