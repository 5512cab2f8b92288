// Small charts: of lines over the steps, of a path, and of bars.
import "uplot/dist/uPlot.min.css";

import uPlot from "uplot";
import { el } from "../dom";
import { brief, token } from "../parts";
import type { Histogram } from "../protocol";
import type { Samples } from "./samples";

export interface Line {
  /** Its column in the samples. */
  series: number;
  colour: () => string;
}

const fewestStepsShown = 20;
const wholeNumbers = Array.from({ length: 16 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

function axis(options: uPlot.Axis): uPlot.Axis {
  return {
    stroke: () => token("--muted"),
    font: `10px ${token("--font")}`,
    ticks: { show: false },
    grid: { stroke: () => token("--line"), width: 1 },
    gap: 4,
    values: (_, ticks) => ticks.map(brief),
    ...options,
  };
}

/** Before the first step there is no line, so a dot stands for it. */
function seriesOf({ colour }: Line): uPlot.Series {
  return { stroke: colour, width: 1.5, points: { show: ({ data }) => data[0].length === 1, fill: colour } };
}

function stepRange({ data: [steps] }: uPlot): uPlot.Range.MinMax {
  const first = steps[0] ?? 0;
  return [first, Math.max(steps[steps.length - 1] ?? 0, first + fewestStepsShown)];
}

function valueRange(_: uPlot, least: number | null, most: number | null): uPlot.Range.MinMax {
  const [low, high] = [Math.min(least ?? 0, 0), Math.max(most ?? 0, 0)];
  return low === high ? [0, 1] : uPlot.rangeNum(low, high, 0.1, true);
}

function closeRange(_: uPlot, least: number | null, most: number | null): uPlot.Range.MinMax {
  return least === null || most === null ? [0, 1] : uPlot.rangeNum(least, most, 0.1, true);
}

interface Design {
  height: number;
  ranges: [uPlot.Range.Function, uPlot.Range.Function];
  axes: [uPlot.Axis, uPlot.Axis];
  series: uPlot.Series[];
}

export class Plot {
  readonly element: HTMLElement;
  protected readonly plot: uPlot;
  private readonly observer = new ResizeObserver(() => this.resize());

  constructor(title: string, { height, ranges, axes, series }: Design) {
    this.element = el("div", { class: "plot", role: "img", "aria-label": `Chart of ${title}` });
    const options: uPlot.Options = {
      width: 260,
      height,
      padding: [8, 10, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: ranges[0] }, y: { range: ranges[1] } },
      axes: [
        axis({ size: 20, space: 48, grid: { show: false }, ...axes[0] }),
        axis({ size: 38, space: 20, ...axes[1] }),
      ],
      series: [{}, ...series],
    };
    this.plot = new uPlot(options, [[], ...series.map(() => [])], this.element);
    this.observer.observe(this.element);
  }

  destroy(): void {
    this.observer.disconnect();
    this.plot.destroy();
  }

  private resize(): void {
    if (this.element.clientWidth > 0) this.plot.setSize({ width: this.element.clientWidth, height: this.plot.height });
  }
}

export class LinePlot extends Plot {
  constructor(
    title: string,
    private readonly lines: Line[],
    height: number,
  ) {
    const series = lines.map(seriesOf);
    super(title, { height, ranges: [stepRange, valueRange], axes: [{ incrs: wholeNumbers }, {}], series });
  }

  show(samples: Samples): void {
    this.plot.setData([samples.steps(), ...this.lines.map(({ series }) => samples.series(series))]);
  }

  showLine(index: number, show: boolean): void {
    if (this.plot.series[index + 1]?.show !== show) this.plot.setSeries(index + 1, { show });
  }
}

const accent = () => token("--accent");

/** One series against another, with a dot for the present. */
export class PathPlot extends Plot {
  /** Null is a gap. */
  private points: ([number, number] | null)[] = [];

  constructor(title: string, height: number) {
    const series = [{ stroke: accent, fill: accent, width: 1.5, points: { show: false }, paths: () => this.trace() }];
    super(title, { height, ranges: [closeRange, closeRange], axes: [{}, {}], series });
  }

  show(xs: (number | null)[], ys: (number | null)[]): void {
    this.points = xs.map((x, at) => {
      const y = ys[at] ?? null;
      return x === null || y === null ? null : [x, y];
    });
    // uPlot wants x in order, so it is given only the corners of the box around them.
    const extent = (side: 0 | 1) => {
      const values = this.points.flatMap((point) => (point ? point[side] : []));
      return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [];
    };
    this.plot.setData([extent(0), extent(1)]);
  }

  private trace(): uPlot.Series.Paths {
    const [stroke, fill] = [new Path2D(), new Path2D()];
    this.points.forEach((point, at) => {
      if (!point) return;
      const [x, y] = [this.plot.valToPos(point[0], "x", true), this.plot.valToPos(point[1], "y", true)];
      stroke[this.points[at - 1] ? "lineTo" : "moveTo"](x, y);
      if (at === this.points.length - 1) fill.arc(x, y, 3 * devicePixelRatio, 0, 2 * Math.PI);
    });
    return { stroke, fill };
  }
}

export class BarPlot extends Plot {
  private bars: Histogram = { low: 0, high: 1, counts: [] };

  constructor(title: string, height: number) {
    const series = [{ fill: accent, width: 0, points: { show: false }, paths: () => this.trace() }];
    const whole: uPlot.Range.Function = (_, low, high) => [low, high];
    super(title, { height, ranges: [whole, valueRange], axes: [{ space: 36 }, { incrs: wholeNumbers }], series });
  }

  show(bars: Histogram): void {
    this.bars = bars;
    this.plot.setData([
      [bars.low, bars.high],
      [0, Math.max(0, ...bars.counts)],
    ]);
  }

  private trace(): uPlot.Series.Paths {
    const { counts } = this.bars;
    const { left, width } = this.plot.bbox;
    const [pitch, floor] = [width / counts.length, this.plot.valToPos(0, "y", true)];
    const gap = pitch > 4 * devicePixelRatio ? devicePixelRatio : 0;
    const fill = new Path2D();
    counts.forEach((count, at) => {
      const [from, to] = [Math.round(left + at * pitch), Math.round(left + (at + 1) * pitch)];
      fill.rect(from, floor, Math.max(to - from - gap, 1), this.plot.valToPos(count, "y", true) - floor);
    });
    return { fill };
  }
}
