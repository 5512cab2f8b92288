// Which part of the scene the canvas shows. Lengths on the canvas are in the device's pixels.
import type { Pointer, Region, View, World } from "../protocol";
import { contains, overlap, Projection, type Point } from "./projection";

// In CSS pixels.
const largestCell = 160;
const largestFittedCell = 88;
const smallestLabelledCell = 11;
const margin = 14;
const slackOfAPointer = 6;

const mostPixelsInAPicture = 4_000_000;
const fewestCellsOfAnOpenView = 40;
const roomToGrow = 1.4;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export class Camera {
  readonly projection: Projection;
  width = 1;
  height = 1;
  /** Device pixels to a CSS pixel. */
  density = 1;
  /** It keeps the whole world in view, until the user moves it. */
  following = true;

  private centre: Point = { x: 0, y: 0 };
  /** Pixels to a cell, before rounding. */
  private zoom = 0;

  constructor(
    readonly world: Pick<World, "shape" | "open" | "wrap" | "labelled" | "geometry">,
    public bounds: Region,
  ) {
    this.projection = new Projection(world, bounds);
  }

  /** Cells along the side of one pixel of the picture. An open plane is stored in squares, which powers of two suit. */
  get block(): number {
    const cells = this.finest / this.zoom;
    if (cells <= 1) return 1;
    return this.world.open ? 2 ** Math.ceil(Math.log2(cells)) : Math.ceil(cells);
  }

  /** Pixels to a cell. Squares are whole pixels wide, so that all are alike and sharp. */
  get size(): number {
    if (this.block > 1) return this.finest / this.block;
    return this.projection.hexagonal ? this.zoom : Math.floor(this.zoom);
  }

  toCanvas(point: Point): Point {
    const { size, centre } = this;
    return { x: (point.x - centre.x) * size + this.width / 2, y: (point.y - centre.y) * size + this.height / 2 };
  }

  toScene(pixel: Point): Point {
    const { size, centre } = this;
    return { x: (pixel.x - this.width / 2) / size + centre.x, y: (pixel.y - this.height / 2) / size + centre.y };
  }

  cellAt(pixel: Point): Point {
    return this.projection.cellAt(this.toScene(pixel));
  }

  /** Null off the grid. */
  pointerAt(pixel: Point): Pointer | null {
    const cell = this.cellAt(pixel);
    if (!this.holds(cell)) return null;
    const within = this.projection.within(cell, this.toScene(pixel));
    return [cell.x, cell.y, within.x, within.y, (slackOfAPointer * this.density) / this.size];
  }

  holds(cell: Point): boolean {
    return this.world.open || contains(this.bounds, cell);
  }

  /** The cell itself, if the world holds it. */
  nearest(cell: Point): Point {
    if (this.world.open) return cell;
    const { left, top, width, height } = this.bounds;
    return { x: clamp(cell.x, left, left + width - 1), y: clamp(cell.y, top, top + height - 1) };
  }

  takeOver(other: Camera): void {
    [this.centre, this.zoom, this.following] = [other.centre, other.zoom, other.following];
  }

  resize(width: number, height: number, density: number): void {
    this.zoom *= density / this.density;
    [this.width, this.height, this.density] = [width, height, density];
    if (this.following) this.fit();
  }

  fit(): void {
    this.following = true;
    this.zoom = this.fittingZoom();
    const area = this.projection.areaOf(this.bounds);
    this.centre = { x: area.left + area.width / 2, y: area.top + area.height / 2 };
    if (this.world.shape !== "trail") return;
    const half = (this.height / 2 - margin * this.density) / this.size;
    this.centre.y = Math.max(area.top + half, area.top + area.height - half);
  }

  /** An open world is fitted again only when it leaves the view or has shrunk much, so that the view holds still. */
  follow(): void {
    if (!this.following) return;
    const area = this.projection.areaOf(this.bounds);
    const seen = overlap(area, this.area());
    const whole = seen.width > area.width - 0.5 && seen.height > area.height - 0.5;
    if (!this.world.open || !whole || this.fittingZoom() > 3 * this.zoom) this.fit();
  }

  pan(right: number, down: number): void {
    this.following = false;
    this.centre = { x: this.centre.x - right / this.size, y: this.centre.y - down / this.size };
    if (this.world.open) return;
    const area = this.projection.areaOf(this.bounds);
    this.centre.x = clamp(this.centre.x, area.left, area.left + area.width);
    this.centre.y = clamp(this.centre.y, area.top, area.top + area.height);
  }

  /** What lies under `pixel` stays there. */
  zoomBy(factor: number, pixel: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const anchor = this.toScene(pixel);
    const least = this.fittingZoom() / (this.world.open ? 64 : 2);
    this.zoom = clamp(this.zoom * factor, Math.min(least, this.zoom), largestCell * this.density);
    const moved = this.toCanvas(anchor);
    this.pan(pixel.x - moved.x, pixel.y - moved.y);
  }

  reveal(cell: Point): void {
    const { x, y } = this.toCanvas(this.projection.centre(cell));
    const edge = this.size / 2;
    const [right, down] = [clamp(x, edge, this.width - edge) - x, clamp(y, edge, this.height - edge) - y];
    if (right !== 0 || down !== 0) this.pan(right, down);
  }

  view(): View {
    const visible = this.projection.cellsOver(this.area());
    // A trail grows downwards while the order is carried out.
    const limits = this.world.shape === "trail" ? { ...this.bounds, top: 0, height: Infinity } : this.bounds;
    const cells = this.world.open ? visible : overlap(visible, limits);
    let block = this.block;
    while ((cells.width / block + 2) * (cells.height / block + 2) > mostPixelsInAPicture) block *= 2;
    const legible = this.world.labelled ? (smallestLabelledCell * this.density) / this.size : undefined;
    return { ...cells, block, legible };
  }

  /** Detail finer than a CSS pixel would cost four times as much, and hardly be seen. */
  private get finest(): number {
    return Math.max(Math.floor(this.density), 1);
  }

  private area(): Region {
    const { x, y } = this.toScene({ x: 0, y: 0 });
    return { left: x, top: y, width: this.width / this.size, height: this.height / this.size };
  }

  private fittingZoom(): number {
    const area = this.projection.areaOf(this.bounds);
    const zoomFor = (pixels: number, cells: number) =>
      Math.max(pixels - 2 * margin * this.density, 1) /
      (this.world.open ? Math.max(cells * roomToGrow, fewestCellsOfAnOpenView) : cells);
    const upright = this.world.shape === "trail" ? Infinity : zoomFor(this.height, area.height);
    return Math.min(zoomFor(this.width, area.width), upright, largestFittedCell * this.density);
  }
}
