// The lines and figures of a picture, drawn over its cells.
import type { Picture } from "../protocol";
import type { Camera } from "./camera";
import type { Labels } from "./labels";
import { modulo, type Point } from "./projection";
import { type Figure, largestStamped, ringStroke, Stamps } from "./stamps";

const bytesOfALine = 20;
const bytesOfAFigure = 24;
// A canvas takes microseconds over each path, so from so many small figures on they are stamped instead.
const fewestStamped = 1500;
// A path of many lines that cross is slower than several.
const mostLinesInAPath = 32;

type Visit = (x: number, y: number) => void;

export function cssColour(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

export class Figures {
  private readonly stamps = new Stamps();

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly labels: Labels,
  ) {}

  /** `data` is the binary part of the picture. */
  draw(camera: Camera, picture: Picture, data: DataView): void {
    const { context } = this;
    const firstFigure = data.byteLength - picture.figures * bytesOfAFigure;
    const firstLine = firstFigure - picture.lines * bytesOfALine;
    context.save();
    this.clip(camera);
    this.drawLines(camera, picture, data, firstLine);
    const forEach = (visit: (figure: Figure) => void) => this.forEach(camera, picture, data, firstFigure, visit);
    let stamped = picture.figures >= fewestStamped;
    for (let at = firstFigure; stamped && at < data.byteLength; at += bytesOfAFigure)
      stamped = data.getFloat32(at + 8, true) * camera.size <= largestStamped && data.getUint32(at + 20) === 0;
    if (stamped) {
      context.drawImage(this.stamps.draw(forEach, camera), 0, 0);
    } else {
      context.imageSmoothingEnabled = true;
      forEach((figure) => this.drawFigure(figure, camera, picture));
    }
    context.restore();
  }

  /** What passes an edge that wraps is drawn again on the other side. */
  private clip(camera: Camera): void {
    if (camera.world.open) return;
    const area = camera.projection.areaOf(camera.bounds);
    const { x, y } = camera.toCanvas({ x: area.left, y: area.top });
    this.context.beginPath();
    this.context.rect(Math.round(x), Math.round(y), area.width * camera.size, area.height * camera.size);
    this.context.clip();
  }

  /** What it gives takes a place in the picture, and visits each point of the canvas at which that shows. */
  private placer(camera: Camera, picture: Picture, visit: Visit): Visit {
    const { projection, size } = camera;
    const { period } = projection;
    const corner = projection.placeOf({ x: picture.left, y: picture.top });
    const origin = camera.toCanvas(corner);
    if (!projection.hexagonal) {
      // As the squares beneath are.
      const [left, top] = [Math.round(origin.x), Math.round(origin.y)];
      return (x, y) => visit(left + x * size, top + y * size);
    }
    return (x, y) => {
      const way = projection.slanted({ x, y });
      const show = (right: number) => visit(origin.x + right * size, origin.y + way.y * size);
      if (!period) return show(way.x);
      // Rows of hexagons are cut elsewhere than at the grid's own seam.
      if (picture.left + x < 0 || picture.left + x >= period) return;
      for (const turn of [-period, 0, period]) show(modulo(corner.x + way.x, period) + turn - corner.x);
    };
  }

  private drawLines(camera: Camera, picture: Picture, data: DataView, first: number): void {
    const { context } = this;
    let way: Point = { x: 0, y: 0 };
    const place = this.placer(camera, picture, (x, y) => {
      context.moveTo(x, y);
      context.lineTo(x + way.x * camera.size, y + way.y * camera.size);
    });
    const { lineWidth, leastStrokePixels } = camera.world.geometry;
    context.lineWidth = Math.max(lineWidth * camera.size, leastStrokePixels * camera.density);
    context.lineCap = "round";
    context.beginPath();
    let colour = -1;
    for (let line = 0; line < picture.lines; line++) {
      const at = first + line * bytesOfALine;
      const next = data.getUint32(at + 16, true);
      if (next !== colour || line % mostLinesInAPath === 0) {
        context.stroke();
        context.beginPath();
        context.strokeStyle = cssColour((colour = next));
      }
      way = camera.projection.slanted({ x: data.getFloat32(at + 8, true), y: data.getFloat32(at + 12, true) });
      place(data.getFloat32(at, true), data.getFloat32(at + 4, true));
    }
    context.stroke();
  }

  /** Those that may touch the canvas. One object serves for all, or collecting them would take as long as drawing. */
  private forEach(
    camera: Camera,
    picture: Picture,
    data: DataView,
    first: number,
    visit: (figure: Figure) => void,
  ): void {
    const { size: cell, width, height } = camera;
    const least = camera.world.geometry.leastFigurePixels * camera.density;
    const figure: Figure = { x: 0, y: 0, size: 0, facing: 0, colour: 0, shape: 0, label: 0 };
    const place = this.placer(camera, picture, (x, y) => {
      const { size } = figure;
      figure.x = x;
      figure.y = y;
      if (x > -size && y > -size && x < width + size && y < height + size) visit(figure);
    });
    for (let at = first, end = data.byteLength; at < end; at += bytesOfAFigure) {
      figure.size = Math.max(data.getFloat32(at + 8, true) * cell, least);
      figure.facing = data.getFloat32(at + 12, true);
      figure.colour = data.getUint32(at + 16, true) & 0xffffff;
      figure.shape = data.getUint8(at + 19);
      figure.label = data.getUint32(at + 20, true);
      place(data.getFloat32(at, true), data.getFloat32(at + 4, true));
    }
  }

  private drawFigure(figure: Figure, camera: Camera, picture: Picture): void {
    const { context } = this;
    const { x, y, size, facing } = figure;
    const label = picture.labels[figure.label - 1];
    const [cos, sin] = [Math.cos(facing), Math.sin(facing)];
    if (!label?.alone) this.drawShape(figure, camera);
    if (!label) return;
    if (label.alone) context.setTransform(cos, sin, -sin, cos, x, y);
    else context.translate(x, y);
    context.drawImage(this.labels.about(label, size), -size / 2, -size / 2, size, size);
    context.resetTransform();
  }

  private drawShape({ x, y, size, facing, colour, shape }: Figure, camera: Camera): void {
    const { context } = this;
    const { outline = [], hollow = false } = camera.world.geometry.shapes[shape] ?? {};
    const [cos, sin] = [Math.cos(facing) * size, Math.sin(facing) * size];
    context.fillStyle = cssColour(colour);
    context.beginPath();
    for (const [u, v] of outline) context.lineTo(x + u * cos - v * sin, y + u * sin + v * cos);
    if (outline.length === 0) context.arc(x, y, size / 2, 0, 2 * Math.PI);
    if (hollow) context.arc(x, y, Math.max(size / 2 - ringStroke(size, camera), 0), 2 * Math.PI, 0, true);
    context.fill();
  }
}
