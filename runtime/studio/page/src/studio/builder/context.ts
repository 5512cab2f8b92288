// What every part of the builder works with.
import type { Diagnostic } from "../../protocol";
import type { Path } from "../text/data";
import type { Outline } from "../text/outline";

export interface BuilderContext {
  text: string;
  outline: Outline;
  /** Afterwards the control with the key `focus` has the focus; by default, that which had it. */
  edit(change: (text: string) => string, focus?: string): void;
  /** Goes to that place in the text. */
  reveal(path: Path): void;
  problemsAt(path: Path): Diagnostic[];
  /** Shows a species, or with null the world's settings. */
  select(species: string | null): void;
}
