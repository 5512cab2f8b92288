// Figures, lines and a world's own controls, in an exported page.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { colourAt, gridBox, inkedColumns } from "./canvas";
import { exportPage, hashAt, launch, scratch, summary, visit } from "./harness";

const browser = await launch();
after(() => browser.close());

const [ground, red, green, blue] = ["#14161c", "#ff0000", "#00ff00", "#0000ff"];

function opened(text: string, steps: number, use: (page: Page) => Promise<void>): Promise<void> {
  writeFileSync(join(scratch, "world.yaml"), text);
  return visit(browser, `${exportPage("world.yaml")}#steps=${steps}`, async (page) => {
    await hashAt(page, steps);
    await use(page);
  });
}

/** For a grid that is wholly in view. */
async function placeFinder(page: Page, columns: number): Promise<(x: number, y: number) => [number, number]> {
  const box = await gridBox(page);
  return (x, y) => [box.x + (x * box.width) / columns, box.y + (y * box.width) / columns];
}

async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

const population = (page: Page, name: string, count: number) =>
  page.locator(`[data-species="${name}"] .count`).getByText(String(count), { exact: true }).waitFor();

/** An arrow that faces south, a ring across the seam with a line to it, and a square on its corner. */
const shapes = (motes: number) => `world: {size: [40, 30], edges: wrap, update: random, positions: exact, seed: 1}
species:
  arrow: {size: 1.5, facing: s, colour: "${red}"}
  ring: {shape: ring, size: 1.5, colour: "${green}", lines: (point 36.25 10.5)}
  box: {shape: square, facing: se, colour: "${blue}"}
  mote: {size: 0.2, colour: white}
setup:
  - do:
      - (spawn arrow (point 10.25 10.75))
      - (spawn ring (point 0.25 10.5))
      - (spawn box (point 20.75 10.25))
      - (repeat ${motes} (spawn mote (point (random 0 40) (random 20 25))))
`;

for (const [how, motes] of [["one by one", 0] as const, ["in a crowd", 2000] as const]) {
  test(`figures that are drawn ${how} stand at their places, turned, and on both sides of a seam`, () =>
    opened(shapes(motes), 0, async (page) => {
      const at = await placeFinder(page, 40);
      const expected: [number, number, string][] = [
        [10.25, 11.1, red],
        [10.25, 10.2, ground],
        [10.7, 11.1, ground],
        [20.75, 10.8, blue],
        [21.2, 10.7, ground],
        [0.91, 10.5, green],
        [0.5, 10.2, ground],
        [39.68, 10.17, green],
        [38, 10.5, green],
        [35.9, 10.5, ground],
        [2.5, 10.5, ground],
      ];
      for (const [x, y, colour] of expected) assert.equal(await colourAt(page, at(x, y)), colour, `at ${x}, ${y}`);
    }));
}

const pond = `world: {size: [8, 6], update: random, positions: exact, seed: 1}
species:
  fish:
    size: 0.4
    colour: "${red}"
    fields: {way: (vector 1 0.25), mate: nobody, meals: {start: (range 100), holds: numbers}}
    rules: [(move way)]
    events: {click: [(become bone)]}
  bone: {size: 0.4, colour: "${blue}"}
setup:
  - (with (spawn fish (point 2.25 2.25)) (set mate (spawn fish (point 2.75 2.75))))
`;

test("the pointer finds one of two in a cell, and the inspector follows it", () =>
  opened(pond, 0, async (page) => {
    const at = await placeFinder(page, 8);
    const shown = async (x: string) => {
      await page.locator(".inspector dd").getByText(x, { exact: true }).first().waitFor();
      return page.locator(".inspector dd").allInnerTexts();
    };
    await page.mouse.click(...at(2.3, 2.2), { button: "right" });
    const meals = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, … 100 in all]";
    assert.deepEqual(await shown("2.25"), ["#1", "2.25", "2.25", "(1, 0.25)", "#2", meals]);
    await press(page, "Step");
    assert.deepEqual((await shown("3.25")).slice(0, 3), ["#1", "3.25", "2.5"]);
    await press(page, "Close the inspector");

    await page.mouse.click(...at(3.8, 2.95));
    await population(page, "bone", 1);
    assert.deepEqual([await colourAt(page, at(3.25, 2.5)), await colourAt(page, at(3.75, 2.9))], [red, blue]);

    await page.locator('[data-species="bone"]').click();
    await page.mouse.click(...at(6.2, 4.8));
    await population(page, "bone", 2);
    assert.deepEqual([await colourAt(page, at(6.2, 4.8)), await colourAt(page, at(6.5, 4.5))], [blue, ground]);
    await page.locator('[data-species="empty"]').click();
    await page.mouse.click(...at(3.3, 2.5));
    await population(page, "fish", 0);
    await population(page, "bone", 2);
  }));

const markup = "<img src=x onerror=alert(1)>";
const farm = `params:
  gain: {value: 1, choices: [1, 5]}
  crop: {value: '"${markup}"', choices: ['"${markup}"', '"oats"']}
globals: {total: 0}
world: {size: [10, 4], seed: 1, pace: 7, update: random}
species: {cow: {colour: "${red}"}}
start: {scatter: {cow: 20}}
each-step: [(set total (+ total gain))]
measures: {sown: crop}
buttons:
  ${markup}: (with (find cow anywhere) (die))
charts:
  ${markup}: {lines: [cow, total]}
  circle: {x: (cos (/ (step) 3)), y: (sin (/ (step) 3))}
  left: {histogram: "[0.5 0.6 0.7 9.5]", bins: 10}
`;

test("a world's own charts, buttons, choices and pace are shown, and their labels stay text", () =>
  opened(farm, 20, async (page) => {
    const chart = (name: string) => page.getByRole("img", { name: `Chart of ${name}` });
    assert.deepEqual(await page.locator(".chart h3").allInnerTexts(), [markup, "circle", "left"]);
    assert.equal(await page.locator(".plot").count(), 3);
    assert((await inkedColumns(chart(markup))) > 150);
    assert((await inkedColumns(chart("circle"))) > 150);
    const bars = await inkedColumns(chart("left"));
    assert(bars > 30 && bars < 60, `two bars of ten cover ${bars} columns`);

    await press(page, markup);
    await population(page, "cow", 19);
    const { hash } = summary("world.yaml", "--steps", "20", "--event", `20:button:${markup}`);
    assert.equal(await hashAt(page, 20), hash);

    assert.deepEqual(await page.getByLabel("Value of crop").locator("option").allInnerTexts(), [markup, "oats"]);
    await page.getByLabel("Value of crop").selectOption({ label: "oats" });
    await page.locator(".measure .count").getByText("oats").waitFor();
    assert.equal(await page.locator("img").count(), 0);

    const speed = () => page.getByRole("slider", { name: "Speed" }).getAttribute("aria-valuetext");
    assert.equal(await speed(), "7 steps a second");
    await page.locator(".viewport canvas").press("-");
    assert.equal(await speed(), "5 steps a second");
  }));
