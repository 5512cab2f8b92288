// Draws the last picture where the camera now puts it, so that panning and zooming wait for no world.
import { el } from "../dom";
import type { Bytes } from "../connection";
import type { Picture } from "../protocol";
import type { Camera } from "./camera";
import { cssColour, Figures } from "./figures";
import { contextOf, Labels } from "./labels";
import { modulo, type Point } from "./projection";

// In CSS pixels.
const smallestRuledCell = 11;
const smallestHexagon = 5;

const faintLine = "#8890a026";
const border = "#8890a04d";
const corners = [0, 1, 2, 3, 4, 5].map((corner) => ({
  x: Math.sin((corner * Math.PI) / 3) / Math.sqrt(3),
  y: Math.cos((corner * Math.PI) / 3) / Math.sqrt(3),
}));

export class Drawing {
  private readonly context: CanvasRenderingContext2D;
  private readonly pixels = contextOf(el("canvas"));
  private readonly labels = new Labels();
  private readonly figures: Figures;
  private picture: Picture | null = null;
  private data = new DataView(new ArrayBuffer(0));

  constructor(canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
    this.figures = new Figures(this.context, this.labels);
  }

  keep(picture: Picture | null, bytes: Bytes): void {
    this.picture = picture;
    if (!picture) return;
    const { columns, rows } = picture;
    const { canvas } = this.pixels;
    if (canvas.width !== columns || canvas.height !== rows) [canvas.width, canvas.height] = [columns, rows];
    const colours = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, 4 * columns * rows);
    this.pixels.putImageData(new ImageData(colours, columns, rows), 0, 0);
    this.data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  draw(camera: Camera): void {
    const { context, picture } = this;
    context.clearRect(0, 0, camera.width, camera.height);
    if (!picture) return;
    context.imageSmoothingEnabled = false;
    if (!camera.projection.hexagonal) this.drawSquares(camera, picture);
    else if (picture.block === 1 && camera.size >= smallestHexagon * camera.density) this.drawHexagons(camera, picture);
    else this.drawBricks(camera, picture);
    if (picture.labelledCells && camera.size >= 1) this.drawLabels(camera, picture);
    if (picture.lines + picture.figures > 0) this.figures.draw(camera, picture, this.data);
  }

  outline(camera: Camera, cell: Point, opacity: number): void {
    const { context } = this;
    const centre = camera.toCanvas(camera.projection.centre(cell));
    const size = Math.max(camera.size, 8 * camera.density);
    context.beginPath();
    if (camera.projection.hexagonal) this.traceHexagon(centre, size);
    else context.rect(Math.round(centre.x - size / 2), Math.round(centre.y - size / 2), size, size);
    this.highlight(camera, opacity);
  }

  /** Around an exact place, which only a grid of squares has. */
  circle(camera: Camera, place: Point): void {
    const centre = camera.toCanvas(place);
    this.context.beginPath();
    this.context.arc(centre.x, centre.y, Math.max(0.75 * camera.size, 12 * camera.density), 0, 2 * Math.PI);
    this.highlight(camera, 1);
  }

  /** Strokes the path. White within black shows on any colour. */
  private highlight(camera: Camera, opacity: number): void {
    const { context } = this;
    context.save();
    context.globalAlpha = opacity;
    for (const [colour, width] of [["#000", 4] as const, ["#fff", 2] as const]) {
      context.strokeStyle = colour;
      context.lineWidth = width * camera.density;
      context.stroke();
    }
    context.restore();
  }

  private drawSquares(camera: Camera, picture: Picture): void {
    const { context } = this;
    const corner = camera.toCanvas({ x: picture.left, y: picture.top });
    const [left, top, tile] = [Math.round(corner.x), Math.round(corner.y), camera.size * picture.block];
    const [width, height] = [picture.columns * tile, picture.rows * tile];
    context.fillStyle = border;
    if (!camera.world.open) {
      for (const x of [left - 1, left + width]) context.fillRect(x, top, 1, height);
      for (const y of [top - 1, top + height]) context.fillRect(left - 1, y, width + 2, 1);
    }
    context.drawImage(this.pixels.canvas, left, top, width, height);
    if (picture.block > 1 || tile < smallestRuledCell * camera.density) return;
    context.fillStyle = faintLine;
    for (let column = 1; column < picture.columns; column++) context.fillRect(left + column * tile, top, 1, height);
    for (let row = 1; row < picture.rows; row++) context.fillRect(left, top + row * tile, width, 1);
  }

  /** Hexagons too small to show their corners. */
  private drawBricks(camera: Camera, picture: Picture): void {
    const { projection, size } = camera;
    const { block, columns } = picture;
    const rowTop = (y: number) => Math.round(camera.toCanvas({ x: 0, y: y * projection.rowHeight }).y);
    for (let row = 0; row < picture.rows; row++) {
      const y = picture.top + row * block;
      const [top, bottom] = [rowTop(y), rowTop(y + block)];
      const drawRun = (from: number, to: number) => {
        const start = camera.toCanvas(projection.centre({ x: picture.left + from * block, y })).x - size / 2;
        const count = to - from;
        const width = count * block * size;
        this.context.drawImage(this.pixels.canvas, from, row, count, 1, Math.round(start), top, width, bottom - top);
      };
      const leftmost = projection.period
        ? Math.ceil(modulo(Math.ceil(-projection.indent(y)), projection.period) / block)
        : 0;
      drawRun(leftmost, columns);
      drawRun(0, leftmost);
    }
  }

  private drawHexagons(camera: Camera, picture: Picture): void {
    const { context } = this;
    // The commonest colour is often most of a row, so a run of one colour is one path.
    const size = camera.size + 0.75;
    let colour = -1;
    context.beginPath();
    this.forEachVisible(camera, picture, (index, centre) => {
      const next = this.data.getUint32(4 * index) >>> 8;
      if (next !== colour || index % picture.columns === 0) {
        context.fill();
        context.beginPath();
        context.fillStyle = cssColour(next);
        colour = next;
      }
      this.traceHexagon(centre, size);
    });
    context.fill();
    if (camera.size < smallestRuledCell * camera.density) return;
    context.strokeStyle = faintLine;
    context.lineWidth = 1;
    context.beginPath();
    this.forEachVisible(camera, picture, (_, centre) => this.trace(corners.slice(0, 4), centre, camera.size));
    context.stroke();
  }

  private drawLabels(camera: Camera, picture: Picture): void {
    const size = Math.ceil(camera.size * (camera.projection.hexagonal ? 0.85 : 1));
    const drawn: (HTMLCanvasElement | undefined)[] = [];
    const start = 4 * picture.columns * picture.rows;
    this.forEachVisible(camera, picture, (index, { x, y }) => {
      const number = this.data.getUint16(start + 2 * index, true);
      const label = number > 0 && picture.labels[number - 1];
      if (!label) return;
      drawn[number] ??= this.labels.get(label, size);
      this.context.drawImage(drawn[number], Math.round(x - size / 2), Math.round(y - size / 2));
    });
  }

  private forEachVisible(camera: Camera, picture: Picture, visit: (index: number, centre: Point) => void): void {
    const { size, width, height } = camera;
    for (let row = 0; row < picture.rows; row++) {
      for (let column = 0; column < picture.columns; column++) {
        const centre = camera.toCanvas(camera.projection.centre({ x: picture.left + column, y: picture.top + row }));
        const visible = centre.x > -size && centre.x < width + size && centre.y > -size && centre.y < height + size;
        if (visible) visit(row * picture.columns + column, centre);
      }
    }
  }

  private traceHexagon(centre: Point, size: number): void {
    this.trace(corners, centre, size);
    this.context.closePath();
  }

  private trace(points: Point[], centre: Point, size: number): void {
    points.forEach(({ x, y }, index) =>
      this.context[index === 0 ? "moveTo" : "lineTo"](centre.x + x * size, centre.y + y * size),
    );
  }
}
