// Emoji and short texts, each drawn once for each size.
import { el } from "../dom";
import { isEmoji, token } from "../parts";
import type { Label } from "../protocol";

// Some text faces have outlines of a few emoji, which would be chosen first.
const emojiFaces = '"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif';
const mostPixelsKept = 16_000_000;
const largestDrawn = 512;
const sizesInADoubling = 3;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

function drawLabel(text: string, ink: string, size: number): HTMLCanvasElement {
  const canvas = el("canvas", { width: size, height: size });
  const context = contextOf(canvas);
  const [weight, faces] = isEmoji(text) ? [400, emojiFaces] : [600, token("--font")];
  const setFont = (pixels: number) => (context.font = `${weight} ${pixels}px ${faces}`);
  const usual = size * 0.76;
  setFont(usual);
  const { width } = context.measureText(text);
  if (width > size) setFont((usual * size * 0.82) / width);
  context.textAlign = "center";
  context.fillStyle = ink;
  // Without a halo, a dark emoji is lost on a dark ground.
  if (isEmoji(text)) [context.shadowColor, context.shadowBlur] = ["#ffffff99", size / 12];
  const box = context.measureText(text);
  context.fillText(text, size / 2, (size + box.actualBoundingBoxAscent - box.actualBoundingBoxDescent) / 2);
  return canvas;
}

export class Labels {
  private readonly drawn = new Map<string, HTMLCanvasElement>();
  private pixels = 0;

  get({ text, ink }: Label, size: number): HTMLCanvasElement {
    const key = `${size}${ink}${text}`;
    const kept = this.drawn.get(key);
    if (kept) return kept;
    if (this.pixels > mostPixelsKept) {
      this.drawn.clear();
      this.pixels = 0;
    }
    const label = drawLabel(text, ink, size);
    this.drawn.set(key, label);
    this.pixels += size * size;
    return label;
  }

  /** A little larger, to be scaled, since no two figures need have one size. */
  about(label: Label, size: number): HTMLCanvasElement {
    const rounded = 2 ** (Math.ceil(Math.log2(size) * sizesInADoubling) / sizesInADoubling);
    return this.get(label, Math.min(Math.ceil(rounded), largestDrawn));
  }
}
