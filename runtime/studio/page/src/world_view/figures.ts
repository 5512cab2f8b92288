// The lines and figures of a picture, drawn over its cells.
import type { Picture } from "../protocol";
import type { Camera } from "./camera";
import type { Labels } from "./labels";
import { modulo, type Point } from "./projection";
import { canStamp, type Figure, ringStroke, Stamps } from "./stamps";

const bytesOfALine = 20;
const bytesOfAFigure = 24;
// A canvas takes microseconds over each path, so from so many small figures on they are stamped instead.
const fewestStamped = 1500;
// A path of many lines that cross is slower than several.
const mostLinesInAPath = 32;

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
    const figures = this.place(camera, picture, data, firstFigure);
    if (figures.length >= fewestStamped && figures.every(canStamp)) {
      context.drawImage(this.stamps.draw(figures, camera), 0, 0);
    } else {
      context.imageSmoothingEnabled = true;
      for (const figure of figures) this.drawFigure(figure, camera, picture);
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

  /** Gives each point of the canvas at which a place in the picture shows. */
  private placer(camera: Camera, picture: Picture): (x: number, y: number, visit: (at: Point) => void) => void {
    const { projection, size } = camera;
    const { period } = projection;
    const corner = projection.placeOf({ x: picture.left, y: picture.top });
    const exact = camera.toCanvas(corner);
    // As the squares beneath are.
    const origin = projection.hexagonal ? exact : { x: Math.round(exact.x), y: Math.round(exact.y) };
    return (x, y, visit) => {
      const way = projection.slanted({ x, y });
      const show = (right: number) => visit({ x: origin.x + right * size, y: origin.y + way.y * size });
      if (!period) return show(way.x);
      // Rows of hexagons are cut elsewhere than at the grid's own seam.
      if (picture.left + x < 0 || picture.left + x >= period) return;
      for (const turn of [-period, 0, period]) show(modulo(corner.x + way.x, period) + turn - corner.x);
    };
  }

  private drawLines(camera: Camera, picture: Picture, data: DataView, first: number): void {
    const { context } = this;
    const place = this.placer(camera, picture);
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
      const way = camera.projection.slanted({ x: data.getFloat32(at + 8, true), y: data.getFloat32(at + 12, true) });
      place(data.getFloat32(at, true), data.getFloat32(at + 4, true), ({ x, y }) => {
        context.moveTo(x, y);
        context.lineTo(x + way.x * camera.size, y + way.y * camera.size);
      });
    }
    context.stroke();
  }

  /** Those that may touch the canvas. */
  private place(camera: Camera, picture: Picture, data: DataView, first: number): Figure[] {
    const place = this.placer(camera, picture);
    const { size: cell, width, height } = camera;
    const least = camera.world.geometry.leastFigurePixels * camera.density;
    const figures: Figure[] = [];
    for (let at = first; at < data.byteLength; at += bytesOfAFigure) {
      const size = Math.max(data.getFloat32(at + 8, true) * cell, least);
      const facing = data.getFloat32(at + 12, true);
      const [look, label] = [data.getUint32(at + 16, true), data.getUint32(at + 20, true)];
      place(data.getFloat32(at, true), data.getFloat32(at + 4, true), ({ x, y }) => {
        if (x > -size && y > -size && x < width + size && y < height + size)
          figures.push({ x, y, size, facing, colour: look & 0xffffff, shape: look >>> 24, label });
      });
    }
    return figures;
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
