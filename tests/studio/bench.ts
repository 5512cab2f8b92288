// Prints how soon the page shows a world, and how many frames a second it then draws. `./dev bench` runs it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { exportPage, gridrule, launch, scratch, startStudio, visit } from "./harness";

interface Case {
  name: string;
  use: "exported" | "studio";
  words: string[];
  target: number;
}

// They only wander, so that it is the drawing that is timed.
const arrows = `world: {size: [200, 200], edges: wrap, update: random, positions: exact}
species:
  bird:
    shape: arrow
    size: 2
    facing: heading
    colour: (ramp "rainbow" (+ 0.5 (/ (angle heading) (* 2 pi))))
    fields: {heading: (polar 0.5 (random 0 (* 2 pi)))}
    rules:
      - set: {heading: (rotate heading (random -0.1 0.1))}
        do: (move heading)
start: {scatter: {bird: 20000}}
`;
writeFileSync(join(scratch, "arrows.yaml"), arrows);

const cases: Case[] = [
  { name: "page-valley", use: "exported", words: ["valley"], target: 60 },
  { name: "page-life", use: "exported", words: ["life", "--size", "128x128"], target: 60 },
  { name: "page-studio-life", use: "studio", words: ["life", "--size", "4096x4096"], target: 30 },
  { name: "page-arrows", use: "exported", words: ["arrows.yaml"], target: 30 },
  { name: "page-studio-arrows", use: "studio", words: ["arrows.yaml"], target: 30 },
];
const millisecondsCounted = 4000;

/** Runs in the page, before its script. Each picture that the engine sends passes through putImageData. */
function markPictures(): void {
  const { prototype } = CanvasRenderingContext2D;
  const original = Reflect.get(prototype, "putImageData");
  prototype.putImageData = new Proxy(original, {
    apply: (target, self, values) => {
      performance.mark("picture");
      Reflect.apply(target, self, values);
    },
  });
}

/** Runs in the page. Counts the screen's frames that show a new step. */
async function framesASecond(milliseconds: number): Promise<number> {
  const step = () => document.querySelector<HTMLElement>(".status")?.dataset.step;
  const start = await new Promise(requestAnimationFrame);
  let [frames, now, shown] = [0, start, step()];
  while (now - start < milliseconds) {
    now = await new Promise(requestAnimationFrame);
    if (step() !== shown) frames++;
    shown = step();
  }
  return (1000 * frames) / (now - start);
}

function measure(browser: Browser, address: string): Promise<{ first: number; rate: number }> {
  return visit(browser, "about:blank", async (page) => {
    await page.addInitScript(markPictures);
    await page.goto(address);
    const first = await page.waitForFunction(() => performance.getEntriesByName("picture")[0]?.startTime);
    // Faster than the screen, so that every frame has a step to show.
    const speed = page.getByRole("slider", { name: "Speed" });
    while ((await speed.getAttribute("aria-valuetext")) !== "120 steps a second") await speed.press("ArrowRight");
    await page.evaluate(framesASecond, 1000);
    return { first: Number(await first.jsonValue()), rate: await page.evaluate(framesASecond, millisecondsCounted) };
  });
}

const verdict = (met: boolean) => (met ? "met" : "MISSED");
const chosen = cases.filter(({ name }) => name.includes(process.argv[2] ?? ""));
const browser = await launch();
for (const { name, use, words, target } of chosen) {
  gridrule("export", ...words, "--out", `${name}.yaml`);
  const studio = use === "studio" ? await startStudio(`${name}.yaml`) : null;
  const { first, rate } = await measure(browser, studio?.address ?? exportPage(`${name}.yaml`)).finally(studio?.stop);
  console.log(
    `${name.padEnd(18)} first frame ${first.toFixed(0).padStart(4)} ms, at most 1000: ${verdict(first <= 1000)};`,
    `${rate.toFixed(1)} frames/s, at least ${target}: ${verdict(Math.round(rate) >= target)}`,
  );
}
await browser.close();
