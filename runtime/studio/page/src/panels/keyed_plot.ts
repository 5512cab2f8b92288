// Lines over the steps, with a key in which each can be hidden.
import { el } from "../dom";
import { LinePlot } from "./plot";
import type { Samples } from "./samples";

export interface NamedLine {
  name: string;
  /** Its column in the samples. */
  series: number;
  /** "#rrggbb". */
  colour: string;
}

/** The species' colour, darkened or lightened as far as a thin line needs to show on the theme's ground. */
function legible(colour: string): string {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const [red = 0, green = 0, blue = 0] = channels;
  const brightness = 0.25 * red + 0.65 * green + 0.1 * blue;
  const adjust =
    document.documentElement.dataset.theme === "dark"
      ? (channel: number) => 255 - (255 - channel) * Math.min(145 / (255 - brightness), 1)
      : (channel: number) => channel * Math.min(160 / brightness, 1);
  return `rgb(${channels.map((channel) => Math.round(adjust(channel))).join(",")})`;
}

export class KeyedPlot {
  readonly element: HTMLElement;
  private readonly plot: LinePlot;
  /** A toggle is pressed unless the user has hidden its line. */
  private readonly entries: { line: NamedLine; mark: HTMLElement; toggle: HTMLElement }[];

  /** Walls, and a library's unused species, would only flatten the lines that move; `hidesLevel` leaves such out. */
  constructor(
    title: string,
    lines: NamedLine[],
    private readonly samples: Samples,
    private readonly hidesLevel: boolean,
  ) {
    const drawn = lines.map(({ series, colour }) => ({ series, colour: () => legible(colour) }));
    this.plot = new LinePlot(title, drawn, 116);
    this.entries = lines.map((line) => {
      const flip = () => {
        toggle.ariaPressed = String(toggle.ariaPressed !== "true");
        this.show();
      };
      const mark = el("i");
      const attributes = { type: "button", "aria-pressed": true, "aria-label": `Chart ${line.name}`, onclick: flip };
      const toggle = el("button", { ...attributes, title: "Show or hide this line" }, mark, line.name);
      return { line, mark, toggle };
    });
    const key = el("div", { class: "chart-key" }, ...this.entries.map(({ toggle }) => toggle));
    this.element = el("div", {}, this.plot.element, key);
  }

  show(): void {
    const { samples, plot } = this;
    // First, as uPlot fixes the scale if a line is hidden while there are no data.
    plot.show(samples);
    const hides = this.hidesLevel && this.entries.some(({ line }) => samples.varies(line.series));
    this.entries.forEach(({ line, mark, toggle }, index) => {
      toggle.hidden = hides && !samples.varies(line.series);
      mark.style.background = legible(line.colour);
      plot.showLine(index, !toggle.hidden && toggle.ariaPressed === "true");
    });
  }

  destroy(): void {
    this.plot.destroy();
  }
}
