// Paints a result as a picture: a podium on the felt, and a table on paper below it.

/**
 * @typedef {object} Step
 * @property {number} place
 * @property {string} name
 * @property {number} colour The player's colour number.
 * @property {string} score
 */

/**
 * @typedef {object} Picture The first cell of a row is its label.
 * @property {string} title
 * @property {string} subtitle
 * @property {Step[]} podium Best first. The first three are painted.
 * @property {string[]} head
 * @property {string[][]} rows
 * @property {string[]} [foot]
 * @property {string[]} notes
 */

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{font: string, leading: number, colour: string}} Lettering */
/** @typedef {{cells: string[], label: Lettering, figures: Lettering}} Row */

// The light theme and the players' hues, so that the picture is the same from every phone.
const [FELT, PAPER, INK, MUTED, LINE] = ["#17533b", "#f8f2e3", "#23201a", "#635b4a", "#dcd1b6"];
const MEDALS = ["#f2c65a", "#d8dad4", "#d9a171"];
const HUES = [12, 208, 44, 275, 165, 330, 85, 240, 188, 28];
const CROWN = "M2 6l5 5 5-8 5 8 5-5-2 14H4z";

const MARGIN = 24;
const NARROWEST = 540;
const STEP_WIDTH = 146;
const CELL_PADDING = 18;
// An iPhone draws nothing on a canvas that is too large.
const MOST_ROWS = 70;
const MOST_PIXELS = 16_000_000;

/** @param {number} size @param {number} weight @param {string} colour @returns {Lettering} */
function lettering(size, weight, colour, family = "system-ui, sans-serif") {
  return { font: `${weight} ${size}px ${family}`, leading: size * 1.25, colour };
}

const TITLE = lettering(36, 700, PAPER, "Georgia, serif");
const SUBTITLE = lettering(17, 400, PAPER);
const NAME = lettering(20, 600, PAPER);
const INITIAL = lettering(20, 700, INK);
const PLACE = lettering(28, 700, INK, "Georgia, serif");
const HEAD = lettering(15, 700, MUTED);
const LABEL = lettering(18, 600, INK);
const FIGURE = lettering(19, 400, INK);
const TOTAL = lettering(19, 700, INK);
const NOTE = lettering(16, 600, FELT);

/** @param {Pen} pen @param {Lettering} style @param {string} text */
function widthOf(pen, style, text) {
  pen.font = style.font;
  return pen.measureText(text).width;
}

/** A place stays with the name after it, as in "4. Kari". @param {string} text */
const wordsOf = (text) => text.match(/^\d+\. \S+|\S+/g) ?? [""];

/** Breaks only between words. @param {Pen} pen @param {Lettering} style @param {string} text @param {number} width */
function wrapped(pen, style, text, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of wordsOf(text)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(pen, style, longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Squeezes a word that is too wide, and gives the y below the text.
 * @param {Pen} pen @param {Lettering} style @param {string} text
 * @param {{x: number, y: number, width: number, align?: CanvasTextAlign}} where
 */
function write(pen, style, text, { x, y, width, align = "center" }) {
  const lines = wrapped(pen, style, text, width);
  pen.font = style.font;
  pen.fillStyle = style.colour;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  for (const [at, line] of lines.entries()) {
    pen.fillText(line, x, y + (at + 0.5) * style.leading, width);
  }
  return y + lines.length * style.leading;
}

/**
 * Canvas's own `roundRect` came after iOS 15.
 * @param {Pen} pen @param {string} colour
 * @param {{x: number, y: number, width: number, height: number, radius: number}} shape
 */
function box(pen, colour, { x, y, width, height, radius }) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.moveTo(x + width / 2, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
  pen.fill();
}

/** @param {Pen} pen @param {number} middle */
function paintCrown(pen, middle) {
  const crown = new Path2D();
  crown.addPath(new Path2D(CROWN), { a: 2, d: 2, e: middle - 24, f: MARGIN });
  pen.fillStyle = MEDALS[0];
  pen.fill(crown);
}

/**
 * Gives the y of the floor. The steps run on below it, where the paper covers them.
 * @param {Pen} pen @param {Step[]} steps @param {number} middle @param {number} top
 */
function paintPodium(pen, [first, second, third], middle, top) {
  const steps = [second, first, third].filter(Boolean);
  if (!steps.length) return top;
  const width = STEP_WIDTH - 6;
  const heightOf = (/** @type {string} */ name) =>
    wrapped(pen, NAME, name, width).length * NAME.leading;
  const floor = top + 176 + Math.max(...steps.map(({ name }) => heightOf(name)));
  for (const [at, { place, name, colour, score }] of steps.entries()) {
    const x = middle + (at - (steps.length - 1) / 2) * (STEP_WIDTH + 6);
    const y = floor - 116 + 24 * place;
    const step = { x: x - STEP_WIDTH / 2, y, width: STEP_WIDTH, height: 120, radius: 12 };
    box(pen, MEDALS[place - 1], step);
    write(pen, PLACE, String(place), { x, y: y + 4, width });
    write(pen, SUBTITLE, score, { x, y: y - 28, width });
    const nameTop = y - 28 - heightOf(name);
    write(pen, NAME, name, { x, y: nameTop, width });
    const disc = { x: x - 24, y: nameTop - 54, width: 48, height: 48, radius: 24 };
    box(pen, `hsl(${HUES[colour]} 72% 77%)`, disc);
    write(pen, INITIAL, [...name][0].toUpperCase(), { x, y: nameTop - 42, width: 48 });
  }
  return floor;
}

/** @param {Picture} picture @returns {Row[]} */
function tableRows({ head, rows, foot }) {
  const shown = rows.length > MOST_ROWS ? [...rows.slice(0, MOST_ROWS), ["…"]] : rows;
  return [
    { cells: head, label: HEAD, figures: HEAD },
    ...shown.map((cells) => ({ cells, label: LABEL, figures: FIGURE })),
    ...(foot ? [{ cells: foot, label: TOTAL, figures: TOTAL }] : []),
  ];
}

/** Each column has room for its longest word, and the first for most labels. @param {Pen} pen @param {Row[]} rows */
function columnWidths(pen, rows) {
  return rows[0].cells.map((_heading, column) => {
    const words = rows.flatMap(({ cells, label, figures }) =>
      wordsOf(cells[column] ?? "").map((word) => widthOf(pen, column ? figures : label, word)),
    );
    return Math.max(column ? 44 : 130, ...words) + CELL_PADDING;
  });
}

/** Gives the y below it. @param {Pen} pen @param {Row[]} rows @param {number[]} widths @param {number} top */
function paintTable(pen, rows, widths, top) {
  let y = top;
  for (const [at, { cells, label, figures }] of rows.entries()) {
    let [left, bottom] = [2 * MARGIN, y];
    for (const [column, width] of widths.entries()) {
      const [text, room] = [cells[column] ?? "", { y: y + 9, width: width - CELL_PADDING / 2 }];
      const below = column
        ? write(pen, figures, text, { ...room, x: left + width / 2 })
        : write(pen, label, text, { ...room, x: left, align: "left" });
      bottom = Math.max(bottom, below);
      left += width;
    }
    y = bottom + 8;
    pen.fillStyle = LINE;
    if (at < rows.length - 1) pen.fillRect(2 * MARGIN, y, left - 2 * MARGIN, 1);
  }
  return y;
}

/** Gives the size that the picture needs. @param {Pen} pen @param {Picture} picture @param {number} height */
function paint(pen, picture, height) {
  const rows = tableRows(picture);
  const needed = columnWidths(pen, rows);
  const tableWidth = needed.reduce((sum, each) => sum + each, 0);
  const inner = Math.max(NARROWEST - 4 * MARGIN, tableWidth);
  const widths = needed.map((each) => (each * inner) / tableWidth);
  const width = inner + 4 * MARGIN;
  const centred = { x: width / 2, width: inner };

  box(pen, FELT, { x: 0, y: 0, width, height, radius: 0 });
  paintCrown(pen, width / 2);
  let y = write(pen, TITLE, picture.title, { ...centred, y: MARGIN + 50 });
  y = write(pen, SUBTITLE, picture.subtitle, { ...centred, y });
  y = paintPodium(pen, picture.podium, width / 2, y + 20);
  const paper = { x: MARGIN, y, width: width - 2 * MARGIN, height: height - y - MARGIN };
  box(pen, PAPER, { ...paper, radius: 18 });
  y = paintTable(pen, rows, widths, y + 10);
  for (const note of picture.notes) y = write(pen, NOTE, note, { ...centred, y: y + 12 });
  return { width: Math.floor(width), height: Math.ceil(y + 16 + MARGIN) };
}

/** @param {Picture} picture @returns {HTMLCanvasElement} */
export function paintPicture(picture) {
  const canvas = document.createElement("canvas");
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  // Painted once to measure. Giving the canvas its size then wipes it.
  const { width, height } = paint(pen, picture, 0);
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)));
  canvas.width = width * scale;
  canvas.height = height * scale;
  pen.scale(scale, scale);
  paint(pen, picture, height);
  return canvas;
}
