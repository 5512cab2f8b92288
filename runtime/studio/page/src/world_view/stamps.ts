// Draws a crowd of small figures into pixels, several times as fast as a canvas fills their paths.
// A table holds how far each point is from a shape's edge, and that gives how much of a pixel the shape covers.
import { el } from "../dom";
import type { Shape } from "../protocol";
import type { Camera } from "./camera";
import { contextOf } from "./labels";

/** In the canvas's pixels. */
export interface Figure {
  x: number;
  y: number;
  size: number;
  facing: number;
  /** 0xRRGGBB. */
  colour: number;
  /** Into `Geometry.shapes`. */
  shape: number;
  /** 0, or 1 more than an index into the picture's labels. */
  label: number;
}

// In pixels. Beyond it the table's steps would show, and a path costs no more.
export const largestStamped = 32;
// A table's side, and the figure's width, in entries. The rest is room for the pixels around the smallest figure.
const side = 256;
const unit = 84;

export function ringStroke(size: number, camera: Camera): number {
  const { ringWidth, leastStrokePixels } = camera.world.geometry;
  return Math.max(Math.min(ringWidth * camera.size, size / 4), leastStrokePixels * camera.density);
}

/** Below 0 inside it. */
function distanceFrom({ outline }: Shape, x: number, y: number): number {
  if (outline.length === 0) return Math.hypot(x, y) - 0.5;
  let [nearest, inside] = [Infinity, false];
  outline.forEach(([fromX, fromY], at) => {
    const [toX, toY] = outline.at(at - 1) ?? [0, 0];
    const [right, down, wayX, wayY] = [x - fromX, y - fromY, toX - fromX, toY - fromY];
    const along = Math.min(Math.max((right * wayX + down * wayY) / (wayX ** 2 + wayY ** 2), 0), 1);
    nearest = Math.min(nearest, (right - along * wayX) ** 2 + (down - along * wayY) ** 2);
    if (fromY > y !== toY > y && right < (down * wayX) / wayY) inside = !inside;
  });
  return Math.sqrt(nearest) * (inside ? -1 : 1);
}

interface Stamp {
  distances: Float32Array;
  /** How far it reaches from its centre, in widths. */
  reach: number;
  hollow: boolean;
}

function stampOf(shape: Shape): Stamp {
  const at = (entry: number) => (entry + 0.5 - side / 2) / unit;
  const distances = new Float32Array(side * side).map((_, index) =>
    distanceFrom(shape, at(index % side), at(Math.floor(index / side))),
  );
  return { distances, reach: Math.max(0.5, ...shape.outline.map(([x, y]) => Math.hypot(x, y))), hollow: shape.hollow };
}

/** Each is four channels in a word, multiplied by their alpha. `share` is out of 256. */
function over(colour: number, beneath: number, share: number): number {
  const rest = 256 - share;
  const even = Math.imul(colour & 0xff00ff, share) + Math.imul(beneath & 0xff00ff, rest);
  const odd = Math.imul((colour >>> 8) & 0xff00ff, share) + Math.imul((beneath >>> 8) & 0xff00ff, rest);
  return ((even >>> 8) & 0xff00ff) | (odd & 0xff00ff00);
}

/** An ImageData's colours are not multiplied by their alpha. */
function divideByAlpha(words: Int32Array): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? 0;
    const alpha = word >>> 24;
    if (alpha === 0 || alpha === 255) continue;
    const scale = 255 / alpha;
    const blue = ((word >> 16) & 255) * scale;
    const green = ((word >> 8) & 255) * scale;
    words[at] = (alpha << 24) | (blue << 16) | (green << 8) | ((word & 255) * scale);
  }
}

export class Stamps {
  private readonly stamps: (Stamp | undefined)[] = [];
  private readonly sheet = contextOf(el("canvas"));
  private image = new ImageData(1, 1);
  private words = new Int32Array(1);

  /** On a clear canvas of the camera's size. */
  draw(forEach: (visit: (figure: Figure) => void) => void, camera: Camera): HTMLCanvasElement {
    const { width, height } = camera;
    const { canvas } = this.sheet;
    if (this.image.width !== width || this.image.height !== height) {
      [canvas.width, canvas.height, this.image] = [width, height, new ImageData(width, height)];
      this.words = new Int32Array(this.image.data.buffer);
    }
    this.words.fill(0);
    forEach((figure) => {
      const shape = camera.world.geometry.shapes[figure.shape];
      if (shape) this.press((this.stamps[figure.shape] ??= stampOf(shape)), figure, camera);
    });
    divideByAlpha(this.words);
    this.sheet.putImageData(this.image, 0, 0);
    return canvas;
  }

  private press({ distances, reach, hollow }: Stamp, { x, y, size, facing, colour }: Figure, camera: Camera): void {
    const { words } = this;
    const { width, height } = camera;
    const word = 0xff000000 | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16);
    const stroke = hollow ? ringStroke(size, camera) : 2 * size;
    const radius = reach * size + 0.5;
    const fromX = Math.max(Math.ceil(x - radius - 0.5), 0) | 0;
    const toX = Math.min(Math.floor(x + radius + 0.5), width) | 0;
    const toY = Math.min(Math.floor(y + radius + 0.5), height) | 0;
    // From one pixel to the next, in the table.
    const cos = (Math.cos(facing) * unit) / size;
    const sin = (Math.sin(facing) * unit) / size;
    const right = fromX + 0.5 - x;
    for (let row = Math.max(Math.ceil(y - radius - 0.5), 0) | 0; row < toY; row++) {
      const down = row + 0.5 - y;
      let u = side / 2 + right * cos + down * sin;
      let v = side / 2 - right * sin + down * cos;
      for (let at = row * width + fromX, end = row * width + toX; at < end; at++, u += cos, v -= sin) {
        const depth = 0.5 - (distances[(v | 0) * side + (u | 0)] ?? 1) * size;
        if (depth <= 0) continue;
        const share = 2 * depth > stroke + 1 ? stroke + 1 - depth : depth;
        if (share >= 1) words[at] = word;
        else if (share > 0) words[at] = over(word, words[at] ?? 0, (share * 256) | 0);
      }
    }
  }
}
