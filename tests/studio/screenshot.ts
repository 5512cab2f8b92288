// Takes the README's picture of the studio, into the file that it is given. `./dev pictures` runs it.
import { gridrule, hashAt, launch, startStudio, visit } from "./harness";

gridrule("new", "epidemic");
const studio = await startStudio("epidemic.yaml", "--seed", "1");
const browser = await launch();
await visit(
  browser,
  `${studio.address}#steps=75`,
  async (page) => {
    await hashAt(page, 75);
    await page.getByRole("tab", { name: "Build" }).click();
    await page.locator(".rules-pane").getByText("sick", { exact: true }).first().click();
    for (let notch = 0; notch < 3; notch++) await page.getByRole("button", { name: "Zoom in" }).click();
    await page.mouse.move(0, 0);
    await hashAt(page, 75);
    await page.screenshot({ path: process.argv[2] });
  },
  { viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 },
).finally(() => Promise.all([browser.close(), studio.stop()]));
