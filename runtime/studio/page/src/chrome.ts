// The page's own switches: the theme, and whether and how wide the rules pane shows.
import { button, el } from "./dom";

/** The theme is the system's, until this is pressed. */
export function themeButton(onChange: () => void): HTMLElement {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (dark: boolean) => {
    dataset.theme = dark ? "dark" : "light";
    onChange();
  };
  system.addEventListener("change", () => use(system.matches));
  dataset.theme = system.matches ? "dark" : "light";
  return button("Light or dark", () => use(dataset.theme !== "dark"), { icon: "theme", iconOnly: true, kind: "quiet" });
}

export function paneButton(rulesPane: HTMLElement): HTMLElement {
  const flip = () => {
    rulesPane.hidden = !rulesPane.hidden;
    toggle.ariaPressed = String(!rulesPane.hidden);
  };
  const toggle = button("Rules", flip, { icon: "code", kind: "quiet", title: "Show or hide the rules" });
  toggle.classList.add("pane-toggle");
  toggle.ariaPressed = "true";
  return toggle;
}

const widthOfAKeyPress = 32;

export function splitter(rulesPane: HTMLElement): HTMLElement {
  const resize = (width: number) => {
    rulesPane.style.setProperty("--width", `${width}px`);
    handle.ariaValueNow = String(Math.round((100 * rulesPane.offsetWidth) / innerWidth));
  };
  const handle: HTMLElement = el("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": "Width of the rules",
    "aria-orientation": "vertical",
    "aria-valuenow": 30,
    onpointerdown: (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
    },
    onpointermove: (event) => {
      if (handle.hasPointerCapture(event.pointerId)) resize(event.clientX);
    },
    onkeydown: ({ key }) => {
      if (key === "ArrowLeft") resize(rulesPane.offsetWidth - widthOfAKeyPress);
      if (key === "ArrowRight") resize(rulesPane.offsetWidth + widthOfAKeyPress);
    },
  });
  return handle;
}
