// Where cells lie on the scene, whose unit is a cell's width.
import type { Region, World } from "../protocol";

export interface Point {
  x: number;
  y: number;
}

export function modulo(value: number, divisor: number): number {
  return value - Math.floor(value / divisor) * divisor;
}

export function contains(region: Region, { x, y }: Point): boolean {
  return x >= region.left && x < region.left + region.width && y >= region.top && y < region.top + region.height;
}

export function overlap(a: Region, b: Region): Region {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.max(Math.min(a.left + a.width, b.left + b.width) - left, 0);
  return { left, top, width, height: Math.max(Math.min(a.top + a.height, b.top + b.height) - top, 0) };
}

/** Hexagons make a parallelogram, or a rectangle where the world wraps from side to side. */
export class Projection {
  readonly hexagonal: boolean;
  readonly rowHeight: number;
  /** The width after which a row of hexagons comes round again, if it does. */
  readonly period: number | null;
  private readonly middleRow: number;

  constructor(world: Pick<World, "shape" | "open" | "wrap">, bounds: Region) {
    this.hexagonal = world.shape === "hex";
    this.rowHeight = this.hexagonal ? Math.sqrt(3) / 2 : 1;
    this.period = this.hexagonal && world.wrap[0] ? bounds.width : null;
    this.middleRow = world.open ? 0 : Math.floor(bounds.height / 2);
  }

  /** How far right the row is pushed. */
  indent(y: number): number {
    return this.hexagonal ? (this.middleRow - y) / 2 : 0;
  }

  centre(cell: Point): Point {
    const left = cell.x + this.indent(cell.y);
    return { x: (this.period ? modulo(left, this.period) : left) + 0.5, y: (cell.y + 0.5) * this.rowHeight };
  }

  /** Of a place on the grid that need not be a cell's centre. It does not come round again. */
  placeOf({ x, y }: Point): Point {
    return { x: x + this.indent(y - 0.5), y: y * this.rowHeight };
  }

  /** Where an offset on the grid leads in the scene. */
  slanted({ x, y }: Point): Point {
    return { x: this.hexagonal ? x - y / 2 : x, y: y * this.rowHeight };
  }

  /** How far a point of the scene lies from its cell's corner, along the grid's axes. */
  within(cell: Point, point: Point): Point {
    const centre = this.centre(cell);
    const down = (point.y - centre.y) / this.rowHeight;
    return { x: 0.5 + point.x - centre.x + (this.hexagonal ? down / 2 : 0), y: 0.5 + down };
  }

  /** The cell with the nearest centre. Beside a wrapping world it is off the grid. */
  cellAt(point: Point): Point {
    const inRow = (y: number) => {
      const x = Math.floor(point.x - this.indent(y));
      return { x, y, away: Math.hypot(x + this.indent(y) + 0.5 - point.x, (y + 0.5) * this.rowHeight - point.y) };
    };
    const above = Math.floor(point.y / this.rowHeight - 0.5);
    const [upper, lower] = [inRow(above), inRow(above + 1)];
    const { x, y } = upper.away < lower.away ? upper : lower;
    if (!this.period) return { x, y };
    const left = x + this.indent(y);
    return { x: left >= 0 && left < this.period ? modulo(x, this.period) : -1, y };
  }

  /** The part of the scene that these cells cover. */
  areaOf(cells: Region): Region {
    const tip = this.hexagonal ? this.rowHeight / 6 : 0;
    const upright = { top: cells.top * this.rowHeight - tip, height: cells.height * this.rowHeight + 2 * tip };
    if (this.period) return { ...upright, left: 0, width: this.period + 0.5 };
    const [first, last] = [this.indent(cells.top), this.indent(cells.top + Math.max(cells.height - 1, 0))];
    return { ...upright, left: cells.left + last, width: cells.width + first - last };
  }

  /** Enough cells to cover that part of the scene. */
  cellsOver(area: Region): Region {
    const tips = this.hexagonal ? 1 : 0;
    const top = Math.floor(area.top / this.rowHeight) - tips;
    const bottom = Math.ceil((area.top + area.height) / this.rowHeight) + tips;
    const left = this.period ? 0 : Math.floor(area.left - this.indent(top));
    const right = this.period ?? Math.ceil(area.left + area.width - this.indent(bottom));
    return { left, top, width: right - left, height: bottom - top };
  }
}
