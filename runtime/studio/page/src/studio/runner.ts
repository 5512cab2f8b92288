// From an edit to a running world: each text is checked, and one without errors replaces the world on the page.
import { serverConnection } from "../http";
import { Refused, Stopped } from "../connection";
import type { Page } from "../page";
import type { Opening } from "../run/player";
import type { Diagnostic, Source } from "../protocol";

/** A check that takes longer than this is ended once its text is out of date. */
const patience = 500;

export interface Outcome {
  diagnostics: Diagnostic[];
  /** The page shows this very text. */
  running: boolean;
}

export class Runner {
  libraries: Source[] = [];
  /** What the page shows. */
  running: Source | null = null;
  onOutcome: (outcome: Outcome) => void = () => undefined;
  onLibraries: () => void = () => undefined;

  private readonly connection = serverConnection();
  private latest: Source | null = null;
  private checked: Source | null = null;
  private opening: Opening = {};
  private checking = false;

  constructor(private readonly page: Page) {}

  /** Another world, and not an edit of the last. */
  begin(source: Source, opening: Opening): void {
    this.opening = opening;
    this.libraries = [];
    this.run(source);
  }

  run(source: Source): void {
    this.latest = source;
    if (!this.checking) return void this.catchUp();
    const outdated = this.checked;
    setTimeout(() => this.checking && this.checked === outdated && this.connection.stop(), patience);
  }

  /** Texts that come during a check are passed over, but for the last. */
  private async catchUp(): Promise<void> {
    this.checking = true;
    while (this.latest && this.latest !== this.checked) {
      const source = (this.checked = this.latest);
      const diagnostics = await this.check(source);
      if (source !== this.latest) continue;
      if (diagnostics.some(({ severity }) => severity === "error")) this.onOutcome({ diagnostics, running: false });
      else void this.open(source, diagnostics);
    }
    this.checking = false;
  }

  private async check(source: Source): Promise<Diagnostic[]> {
    try {
      const { diagnostics, libraries } = (await this.connection.ask("check", { source })).reply;
      // A broken text may not have got as far as its libraries.
      const known = libraries.length > 0 || diagnostics.length === 0;
      if (known && source === this.latest && JSON.stringify(libraries) !== JSON.stringify(this.libraries)) {
        this.libraries = libraries;
        this.onLibraries();
      }
      return diagnostics;
    } catch (error) {
      if (error instanceof Refused) return error.refusal.diagnostics;
      if (error instanceof Stopped) return [];
      throw error;
    }
  }

  private async open(source: Source, warnings: Diagnostic[]): Promise<void> {
    const [before, opening] = [this.page.world, this.opening];
    const refusal = await this.page.open(source, opening);
    // One that is stopped or overtaken is not refused either.
    const running = !refusal && this.page.world !== before;
    if (running) this.running = source;
    if (running && opening === this.opening) this.opening = { edit: true };
    if (source === this.latest) this.onOutcome({ diagnostics: refusal?.diagnostics ?? warnings, running });
  }
}
