// "Why did this cell do that?", in the inspector.
import { type Child, el, fill } from "../dom";
import { Refused, Stopped } from "../connection";
import type { Page } from "../page";

/** While the world plays, an answer for each step would only slow it. */
const restBetween = 200;

export class Explanation {
  private readonly trace = el("div", { class: "trace" });
  readonly element = el(
    "details",
    { class: "explanation", ontoggle: () => void this.refresh() },
    el("summary", {}, "Why did this cell do that?"),
    el("p", { class: "muted small" }, "This is its next turn. Step back to see the one before."),
    this.trace,
  );
  private cell: { x: number; y: number } | undefined;
  private wanted = false;
  private asking = false;
  private shown = "";

  constructor(
    private readonly page: Page,
    private readonly fileName: () => string,
    private readonly goToLine: (line: number) => void,
  ) {}

  inspect(cell: { x: number; y: number }): void {
    this.cell = cell;
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    this.wanted = true;
    if (this.asking) return;
    this.asking = true;
    while (this.wanted && this.element.open && this.cell) {
      this.wanted = false;
      this.show(await this.ask(this.cell));
      await new Promise((resolve) => setTimeout(resolve, restBetween));
    }
    this.asking = false;
  }

  private async ask(cell: { x: number; y: number }): Promise<string> {
    try {
      return (await this.page.connection.ask("explain", cell)).reply.text;
    } catch (error) {
      if (error instanceof Refused || error instanceof Stopped) return error.message;
      throw error;
    }
  }

  private show(text: string): void {
    if (text !== this.shown)
      fill(
        this.trace,
        ...text
          .split("\n")
          .filter(Boolean)
          .map((line) => this.line(line)),
      );
    this.shown = text;
  }

  /** One that names a line of the world's text leads there. */
  private line(line: string): HTMLElement {
    const [, margin = "", words = "", file, number] = /^( *)(.*?)(?: \(([^()]+):(\d+)\))?$/.exec(line) ?? [];
    let place: Child = file && el("span", { class: "muted" }, ` ${file}:${number ?? ""}`);
    if (file === this.fileName()) {
      place = el("button", { type: "button", onclick: () => this.goToLine(Number(number)) }, `line ${number ?? ""}`);
    }
    const kind =
      words === "it fires" ? "fires" : words.startsWith("sees ") ? "muted" : /^rule \d/.test(words) ? "rule-name" : "";
    const row = el("p", { class: kind }, words, place);
    row.style.marginLeft = `${margin.length * 0.35}rem`;
    return row;
  }
}
