// Emoji and short texts, each drawn once for the present size of a cell.
import { el } from "../dom";
import { isEmoji, token } from "../parts";

// Some text faces have outlines of a few emoji, which would be chosen first.
const emojiFaces = '"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif';
const mostPixelsKept = 16_000_000;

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
  private size = 0;

  get({ text, ink }: { text: string; ink: string }, size: number): HTMLCanvasElement {
    if (size !== this.size || this.drawn.size * size * size > mostPixelsKept) this.drawn.clear();
    this.size = size;
    const label = this.drawn.get(ink + text) ?? drawLabel(text, ink, size);
    this.drawn.set(ink + text, label);
    return label;
  }
}
