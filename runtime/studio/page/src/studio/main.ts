// The entry of the studio: the page, with a workbench, files and a gallery joined to it.
import { readBoot } from "../boot";
import { button, el } from "../dom";
import { serverLane } from "../http";
import { Refused } from "../lane";
import { Page } from "../page";
import type { Opening } from "../run/player";
import { toast } from "../widgets";
import { Desk } from "./desk";
import { Explanation } from "./explain";
import { openExports } from "./exports";
import { FileBar } from "./file_bar";
import { blankWorld, decoded, Gallery } from "./gallery";
import { reasonOf } from "./reasons";
import { Runner } from "./runner";
import type { Data } from "./text/data";
import { Schema } from "./text/schema";
import { Workbench } from "./workbench";

import "./style/workbench.css";
import "./style/editor.css";
import "./style/builder.css";
import "./style/dialogs.css";

const boot = readBoot("studio");
const page = new Page(serverLane());
const runner = new Runner(page);

function joinEditing(workbench: Workbench, desk: Desk): void {
  const fileBar = new FileBar(desk);
  let opening: Opening = { seed: boot.seed ?? undefined, params: boot.params };
  workbench.mount(fileBar.label, fileBar.alert);
  workbench.editor.onChange = () => {
    desk.noteEdit();
    runner.run(desk.source);
    workbench.refresh();
  };
  desk.onSwitch = () => {
    // The command line's flags are for the world that it named.
    runner.begin(desk.source, desk.work.name === boot.source?.name ? opening : {});
    opening = {};
    workbench.builder.reset();
    workbench.refresh();
    if (desk.work.text === blankWorld.text) workbench.showTab("Build");
  };
  desk.onChange = () => fileBar.update();
  desk.onServerBack = () => runner.run(desk.source);
  runner.onVerdict = (verdict) => workbench.judge(verdict);
  runner.onLibraries = () => workbench.builder.draw();
  page.onFailure = (failure) => workbench.showFailure(failure);
}

function joinCommands(workbench: Workbench, desk: Desk, gallery: Gallery): void {
  page.toolbar.append(
    button("Open", () => gallery.show(), {
      icon: "gallery",
      title: "The gallery, a blank world, a file or a share code (Ctrl-O)",
    }),
    button("Save", () => desk.save(), { icon: "save", title: "Save (Ctrl-S)" }),
  );
  const exportAny = () => {
    if (runner.running) openExports(page, runner.running, !workbench.isUpToDate);
    else toast("There is no world to export until its errors are mended.");
  };
  page.share.add({
    label: "Export…",
    icon: "download",
    hint: "A web page, pictures, tables or patterns",
    act: exportAny,
  });
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "s" && key !== "o")) return;
    event.preventDefault();
    if (key === "s") desk.save();
    else gallery.show();
  });

  const explanation = new Explanation(
    page,
    () => desk.work.name,
    (line) => workbench.showLine(line),
  );
  page.inspectorExtra.append(explanation.element);
  page.onInspect = (cell) => explanation.inspect(cell);
}

/** In place of the browser leaving the page for it, or the editor taking it as more text. */
function openDroppedFiles(gallery: Gallery): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void gallery.openFile(file);
  };
  addEventListener("drop", drop, { capture: true });
}

async function start(): Promise<void> {
  const lane = serverLane();
  const { operators, schema } = (await lane.ask("language", {})).reply;
  const { examples } = (await lane.ask("examples", {})).reply;
  const workbench = new Workbench(page, { operators, schema: new Schema(schema as Data) }, () => runner.libraries);
  const desk = new Desk(workbench.editor);
  const gallery = new Gallery(desk, lane, examples);
  joinEditing(workbench, desk);
  joinCommands(workbench, desk, gallery);
  openDroppedFiles(gallery);
  workbench.showTab(boot.source?.opened ? "Text" : "Build");

  if (await desk.begin()) return;
  if (boot.source) {
    const { name, text } = boot.source;
    desk.open(await decoded(lane, name, new TextEncoder().encode(text)));
  } else {
    desk.open(blankWorld);
    gallery.show();
  }
}

start().catch((error: unknown) => {
  if (!(error instanceof Refused)) throw error;
  page.workbench.append(el("p", { class: "notice error", role: "alert" }, reasonOf(error)));
});
