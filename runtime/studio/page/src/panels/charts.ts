// The charts that the world declares. Without any, the populations in one and each measure in its own, as their scales
// have nothing in common.
import { type Child, el, fill, setText } from "../dom";
import type { Chart, Frame, World } from "../protocol";
import { panel, token } from "../parts";
import { KeyedPlot } from "./keyed_plot";
import { BarPlot, LinePlot, PathPlot } from "./plot";
import { Samples } from "./samples";

// Beyond these a chart cannot be read, and drawing would slow the world.
const mostLines = 16;
const mostMeasuresCharted = 8;

export class Charts {
  /** It belongs under the legend. */
  readonly populationsPart = el("div");
  readonly declaredPart = el("div");
  readonly measuresPart = el("div");

  private readonly samples = new Samples();
  private plots: { destroy(): void }[] = [];
  private updates: ((frame: Frame) => void)[] = [];
  private layout = "";

  showWorld(world: World): void {
    const layout = JSON.stringify([world.series, world.species, world.charts]);
    if (layout === this.layout) return;
    this.layout = layout;
    for (const plot of this.plots) plot.destroy();
    [this.plots, this.updates] = [[], []];
    const automatic = world.charts.length === 0;
    fill(this.populationsPart, automatic && this.populations(world));
    fill(this.declaredPart, !automatic && this.declared(world));
    fill(this.measuresPart, this.measures(world, automatic ? mostMeasuresCharted : 0));
  }

  record(frame: Frame): void {
    if (frame.restarted) this.samples.clear();
    for (const row of frame.samples) this.samples.add(row);
  }

  showFrame(frame: Frame): void {
    for (const update of this.updates) update(frame);
  }

  private add(plot: { element: HTMLElement; destroy(): void }, update: (frame: Frame) => void): HTMLElement {
    this.plots.push(plot);
    this.updates.push(update);
    return plot.element;
  }

  private populations(world: World): Child {
    const lines = world.series.flatMap(({ species: id }, series) => {
      const species = world.species.find((each) => each.id === id);
      return species && !species.background ? { name: species.name, colour: species.colour, series } : [];
    });
    if (lines.length === 0) return null;
    const plot = new KeyedPlot("populations", lines.slice(0, mostLines), this.samples, true);
    return this.add(plot, () => plot.show());
  }

  private declared(world: World): Child {
    let first = world.series.length;
    const charts = world.charts.map((chart, index) => {
      const parts = this.chart(chart, index, first);
      if (chart.kind !== "histogram") first += chart.labels.length;
      return el("div", { class: "chart" }, el("h3", {}, chart.name), ...parts);
    });
    return panel("Charts", null, ...charts);
  }

  /** `first` is the samples' column for its first label. */
  private chart({ name, kind, labels, colours }: Chart, index: number, first: number): Child[] {
    const { samples } = this;
    const caption = (text: string) => el("p", { class: "muted small" }, text);
    if (kind === "histogram") {
      const plot = new BarPlot(name, 116);
      return [this.add(plot, ({ histograms }) => histograms[index] && plot.show(histograms[index]))];
    }
    if (kind === "xy") {
      const plot = new PathPlot(name, 160);
      const update = () => plot.show(samples.series(first), samples.series(first + 1));
      return [this.add(plot, update), caption(`${labels[1] ?? ""} against ${labels[0] ?? ""}`)];
    }
    const lines = labels.map((label, at) => ({ name: label, series: first + at, colour: colours[at] ?? "" }));
    const plot = new KeyedPlot(name, lines, samples, false);
    return [this.add(plot, () => plot.show())];
  }

  private measures(world: World, mostCharted: number): Child {
    const measures = [...world.series.entries()].filter(([, { species }]) => species === null);
    const rows = measures.map(([series, { name }], at) => {
      const value = el("span", { class: "count" });
      this.updates.push(({ values }) => setText(value, values[series] ?? ""));
      const heading = el("p", {}, el("span", { class: "name" }, name), value);
      return el("div", { class: "measure" }, heading, at < mostCharted && this.measure(name, series));
    });
    return rows.length > 0 && panel("Measures", null, ...rows);
  }

  private measure(name: string, series: number): Child {
    const plot = new LinePlot(name, [{ series, colour: () => token("--accent") }], 78);
    return this.add(plot, () => {
      plot.element.hidden = this.samples.series(series).every((sample) => sample === null);
      if (!plot.element.hidden) plot.show(this.samples);
    });
  }
}
