// The description, the world's buttons, and one for each key that it answers.
import { button, el, fill } from "../dom";
import type { Action, World } from "../protocol";

export class About {
  readonly element = el("section", { class: "panel about", "aria-label": "About" });
  private shown = "";

  constructor(private readonly act: (action: Action) => void) {}

  showWorld({ description, keys, buttons }: World): void {
    const shown = JSON.stringify([description, keys, buttons]);
    if (shown === this.shown) return;
    this.shown = shown;
    const pressable = buttons.map((label) => button(label, () => this.act({ do: "button", label }), { title: label }));
    const caps = keys.map((key) =>
      el(
        "button",
        { type: "button", class: "key", "aria-label": `Key ${key}`, onclick: () => this.act({ do: "key", name: key }) },
        key,
      ),
    );
    fill(
      this.element,
      description.trim() !== "" && el("p", { class: "description" }, description.trim()),
      buttons.length > 0 && el("div", { class: "world-buttons" }, ...pressable),
      keys.length > 0 &&
        el("div", { class: "keys" }, el("span", { class: "muted" }, keys.length > 1 ? "Its keys" : "Its key"), ...caps),
    );
  }
}
