// The entry of the studio: the page, with a editor pane, files and a gallery joined to it.
import { readBoot } from "../boot";
import { button, el } from "../dom";
import { serverConnection } from "../http";
import { Refused } from "../connection";
import { Page } from "../page";
import type { Opening } from "../run/player";
import { toast } from "../widgets";
import { Workspace } from "./workspace";
import { Explanation } from "./explain";
import { openExports } from "./exports";
import { FileBar } from "./file_bar";
import { blankWorld, decoded, Gallery } from "./gallery";
import { reasonOf } from "./reasons";
import { Runner } from "./runner";
import type { Data } from "./text/data";
import { Schema } from "./text/schema";
import { EditorPane } from "./editor_pane";

import "./style/editor_pane.css";
import "./style/editor.css";
import "./style/builder.css";
import "./style/dialogs.css";

const boot = readBoot("studio");
const page = new Page(serverConnection());
const runner = new Runner(page);

function joinEditing(editorPane: EditorPane, workspace: Workspace): void {
  const fileBar = new FileBar(workspace);
  let opening: Opening = { seed: boot.seed ?? undefined, params: boot.params };
  editorPane.mount(fileBar.label, fileBar.alert);
  editorPane.editor.onChange = () => {
    workspace.noteEdit();
    runner.run(workspace.source);
    editorPane.refresh();
  };
  workspace.onSwitch = () => {
    // The command line's flags are for the world that it named.
    runner.begin(workspace.source, workspace.work.name === boot.source?.name ? opening : {});
    opening = {};
    editorPane.builder.reset();
    editorPane.refresh();
    if (workspace.work.text === blankWorld.text) editorPane.showTab("Build");
  };
  workspace.onChange = () => fileBar.update();
  workspace.onServerBack = () => runner.run(workspace.source);
  runner.onOutcome = (outcome) => editorPane.showOutcome(outcome);
  runner.onLibraries = () => editorPane.builder.draw();
  page.onFailure = (failure) => editorPane.showFailure(failure);
}

function joinCommands(editorPane: EditorPane, workspace: Workspace, gallery: Gallery): void {
  page.toolbar.append(
    button("Open", () => gallery.show(), {
      icon: "gallery",
      title: "The gallery, a blank world, a file or a share code (Ctrl-O)",
    }),
    button("Save", () => workspace.save(), { icon: "save", title: "Save (Ctrl-S)" }),
  );
  const exportAny = () => {
    if (runner.running) openExports(page, runner.running, !editorPane.isUpToDate);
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
    if (key === "s") workspace.save();
    else gallery.show();
  });

  const explanation = new Explanation(
    page,
    () => workspace.work.name,
    (line) => editorPane.showLine(line),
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
  const connection = serverConnection();
  const { operators, schema } = (await connection.ask("language", {})).reply;
  const { examples } = (await connection.ask("examples", {})).reply;
  const editorPane = new EditorPane(page, { operators, schema: new Schema(schema as Data) }, () => runner.libraries);
  const workspace = new Workspace(editorPane.editor);
  const gallery = new Gallery(workspace, connection, examples);
  joinEditing(editorPane, workspace);
  joinCommands(editorPane, workspace, gallery);
  openDroppedFiles(gallery);
  editorPane.showTab(boot.source?.opened ? "Text" : "Build");

  if (await workspace.begin()) return;
  if (boot.source) {
    const { name, text } = boot.source;
    workspace.open(await decoded(connection, name, new TextEncoder().encode(text)));
  } else {
    workspace.open(blankWorld);
    gallery.show();
  }
}

start().catch((error: unknown) => {
  if (!(error instanceof Refused)) throw error;
  page.rulesPane.append(el("p", { class: "notice error", role: "alert" }, reasonOf(error)));
});
