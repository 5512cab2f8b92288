// Building worlds from menus alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { gridrule, summary } from "./harness";
import { downloaded, inStudio, pond, press, read, saved, showTab, textOf, outcome, write } from "./editor_pane";
import { hive } from "./worlds";

async function addSpecies(page: Page, picture: string, name = picture): Promise<void> {
  await press(page, "Add a species");
  await page.getByRole("radio", { name: picture }).check();
  if (name !== picture) await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.getByRole("dialog").getByLabel("Name").press("Enter");
  assert.equal(await page.locator(":focus").innerText(), "Add a rule");
}

/** Each step is a control's name, and what to choose or type there; of several such controls, the last. */
async function compose(rule: Locator, ...steps: [control: string, value: string | number][]): Promise<void> {
  for (const [name, value] of steps) {
    const control = rule.getByLabel(name, { exact: true }).last();
    await (typeof value === "number" ? control.fill(String(value)) : control.selectOption({ label: value }));
  }
}

async function addRule(page: Page, ...steps: [control: string, value: string | number][]): Promise<void> {
  await press(page, "Add a rule");
  await compose(page.locator(".rule").last(), ...steps);
}

async function download(page: Page): Promise<string> {
  await outcome(page, "good").waitFor();
  return downloaded(page, () => press(page, "Save"));
}

const roster = (page: Page) => page.getByRole("navigation", { name: "Species" });

test("Life can be built from a blank world", () =>
  inStudio([], async (page) => {
    await press(page, "Blank world");
    await addSpecies(page, "star", "Original cell");
    const neighbours: [string, string] = ["Condition", "the number of neighbours that are … is …"];
    await addRule(page, neighbours, ["Comparison", "is less than"], ["Amount", 2]);
    await addRule(page, neighbours, ["Comparison", "is more than"]);
    await press(roster(page), "ground");
    await addRule(page, neighbours);

    write("soup.txt", gridrule("run", "life", "--size", "32x24", "--steps", "0", "--seed", "5"));
    const run = (world: string) => gridrule("run", world, "--size", "32x24", "--start", "soup.txt", "--steps", "30");
    assert.equal(run(await download(page)), run("life"));
  }));

test("the manual's rabbits can be built from a blank world, and live on", () =>
  inStudio([], async (page) => {
    await press(page, "Blank world");
    await addSpecies(page, "grass");
    await press(roster(page), "ground");
    await addRule(page, ["Percent", 2]);
    await addSpecies(page, "rabbit");
    const energy: [string, string] = ["Condition", "its … is …"];
    const lower: [string, string] = ["Add an action", "lower … by …"];
    await addRule(page, energy, ["Comparison", "is less than"], ["Amount", 1]);
    await addRule(page, energy, ["Amount", 20], ["Action", "have a baby in a free cell"], lower, ["Amount", 10]);
    await addRule(
      page,
      ["Condition", "it is next to …"],
      ["Action", "eat a neighbouring …"],
      ["Add an action", "raise … by …"],
      ["Amount", 3],
    );
    await addRule(page, ["Condition", "always"], ["Action", "wander to a free cell"], lower);

    const { population } = summary(await download(page), "--steps", "300", "--seed", "1");
    assert((population.rabbit ?? 0) > 20 && (population.grass ?? 0) > 0, JSON.stringify(population));
  }));

test("menus change only their own part of the text, by keyboard too, and undo takes it back", async () => {
  write("pond.yaml", pond);
  await inStudio(["pond.yaml"], async (page) => {
    await showTab(page, "Build");
    await page.locator(".rule").getByLabel("Amount").press("ArrowUp");
    await page.keyboard.type(".5");
    await addRule(page, ["Add a condition", "it is not next to …"], ["Who", "water"]);
    await press(page.locator(".rule").last(), "Move up");
    await saved(page);
    const added = "      - when: (and (chance 0.1) (not (find water)))\n        do: (die)\n";
    assert.equal(
      read("pond.yaml"),
      pond.replace("frog) 1)", "frog) 2.5)").replace("      # Frogs", `${added}      # Frogs`),
    );

    await press(page.locator(".rule").first(), "Remove this rule");
    assert.equal(await page.locator(".rule").count(), 1);
    for (let change = 0; change < 7; change++) await page.keyboard.press("Control+z");
    assert.equal(await textOf(page), pond);

    await showTab(page, "Build");
    await press(page, "Name and looks");
    await page.keyboard.type("water\n");
    await page.getByRole("alert").getByText("is taken").waitFor();
    await page.getByRole("dialog").getByLabel("Name").fill("toad");
    await press(page, "Change");
    assert.equal(await textOf(page), pond.replaceAll("frog", "toad"));
  });
});

test("phases are shown and changed, and the schedule keeps up", async () => {
  write("hive.yaml", hive);
  await inStudio(["hive.yaml"], async (page) => {
    await showTab(page, "Build");
    await press(roster(page), "bee");
    await page.getByText("friends is a list of occupants").waitFor();
    await page.getByRole("region", { name: "In the phase fly" }).getByLabel("Percent").fill("25");
    await press(page.getByRole("region", { name: "In the phase meet" }), "Remove this rule");
    await press(page.getByRole("region", { name: "Rules", exact: true }).last(), "Add a rule");
    await saved(page);
    const expected = hive
      .replace("0.5", "0.25")
      .replace(/meet: .*/, "meet: []")
      .replace("rest]", "rest, world]")
      .replace("    phases:", "    rules:\n      - when: (chance 0.1)\n        do: (die)\n    phases:");
    assert.equal(read("hive.yaml"), expected);
    await outcome(page, "good").waitFor();
    await press(roster(page), "World");
    assert.match(await page.getByRole("region", { name: "In the phase rest" }).innerText(), /\(with \(find wasp/);
  });
});

test("a library's species is copied to be changed, and a complex rule is shown as text, at phone width", () =>
  inStudio(
    ["valley"],
    async (page) => {
      await press(roster(page), "follower");
      assert(await page.getByLabel("Value").isDisabled());
      await press(page, "Make my own copy");
      assert.match(await page.locator(".as-text pre").innerText(), /^\(let \[from/);
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await press(page, "Edit as text");
      assert.match(await page.evaluate(() => String(getSelection())), /\(let \[from/);
      await outcome(page, "good").waitFor();
    },
    { viewport: { width: 390, height: 800 } },
  ));
