// What the tests of the studio's editor pane share.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch, scratch, startStudio, visit } from "./harness";

let browser: Browser;
before(async () => (browser = await launch()));
after(() => browser.close());

export const pond = `# A pond.
name: Pond 🐸
params:
  thirst: {value: 0.5, doc: how dry it is}
world: {size: [12, 8], background: water, seed: 1}
species:
  water: {glyph: "~"}
  frog:  # Green.
    display: 🐸
    colour: (rgb 0 200 leaps)
    fields: {leaps: thirst}
    rules:
      # Frogs need company.
      - when: (< (count frog) 1)  # Alone.
        do: (die)
start:
  scatter: {frog: 9}
`;

export function write(name: string, text: string): void {
  writeFileSync(join(scratch, name), text);
}

export function read(name: string): string {
  return readFileSync(join(scratch, name), "utf8");
}

export async function inStudio(
  words: string[],
  use: (page: Page, stop: () => Promise<void>) => Promise<void>,
  options?: BrowserContextOptions,
): Promise<void> {
  const { address, stop } = await startStudio(...words);
  const ready = async (page: Page) => {
    page.on("dialog", (dialog) => void dialog.accept());
    await outcome(page).waitFor();
    await use(page, stop);
  };
  // With reduced motion, a world opens paused.
  await visit(browser, address, ready, { reducedMotion: "reduce", ...options }).finally(stop);
}

/** Exists once the present text has been checked, and found to be in that state. */
export function outcome(page: Page, state?: "good" | "warning" | "error"): Locator {
  return page.locator(`.problems[aria-busy="false"]${state ? `[data-state="${state}"]` : ""}`);
}

export async function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  await within.getByRole("button", { name, exact: true }).click();
}

export async function showTab(page: Page, name: "Build" | "Text"): Promise<void> {
  await page.getByRole("tab", { name }).click();
}

/** As far as it is in sight. */
export async function textOf(page: Page): Promise<string> {
  await showTab(page, "Text");
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(text);
}

export async function replaceText(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").press("Control+a");
  await page.keyboard.insertText(text);
}

export async function saved(page: Page): Promise<void> {
  await page.keyboard.press("Control+s");
  await page.locator('.file-name[data-state="saved"]').waitFor();
}

/** Keeps what the action downloads in the scratch folder, and gives its name. */
export async function downloaded(page: Page, act: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const name = `downloaded-${download.suggestedFilename()}`;
  await download.saveAs(join(scratch, name));
  return name;
}
