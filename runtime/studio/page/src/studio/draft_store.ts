// Work that the browser keeps: what this tab shows, so that it survives a reload, and all that is unsaved.
import { type Difference, difference, spliced } from "./text/difference";

export interface Work {
  id: string;
  /** "life.yaml" */
  name: string;
  text: string;
  /** The text as it was opened or last saved. */
  base: string;
  /** Of the opened file when it held `base`. Null for any other world, which is never saved to that file. */
  version: string | null;
  /** When it last changed, in milliseconds. */
  time: number;
}

export function newWork(name: string, text: string, version: string | null = null): Work {
  return { id: crypto.randomUUID(), name, text, base: text, version, time: Date.now() };
}

export function isUnsaved(work: Work): boolean {
  return work.text !== work.base;
}

const draftPrefix = "gridrule.draft.";
// The address differs for each run of the studio.
const shownKey = `gridrule.shown.${location.pathname}`;

/** False if the browser's storage is full or forbidden. */
function stored(use: () => void): boolean {
  try {
    use();
    return true;
  } catch {
    return false;
  }
}

/** The browser has room for a few megabytes, so the base is stored as its difference from the text. */
function pack(work: Work): string {
  return JSON.stringify({ ...work, base: difference(work.text, work.base) });
}

function unpack(json: string): Work {
  const packed = JSON.parse(json) as Omit<Work, "base"> & { base: Difference };
  return { ...packed, base: spliced(packed.text, packed.base, packed.base.insert) };
}

export class DraftStore {
  /** Drafts that the browser would not store. */
  private readonly inMemory = new Map<string, Work>();

  get isSafe(): boolean {
    return this.inMemory.size === 0;
  }

  keep(work: Work): void {
    const json = pack(work);
    this.discard(work);
    if (isUnsaved(work) && !stored(() => localStorage.setItem(draftPrefix + work.id, json)))
      this.inMemory.set(work.id, work);
    stored(() => {
      sessionStorage.removeItem(shownKey);
      sessionStorage.setItem(shownKey, json);
    });
  }

  discard({ id }: Work): void {
    this.inMemory.delete(id);
    stored(() => localStorage.removeItem(draftPrefix + id));
  }

  /** Under a new id, since another tab may hold the old one. */
  take(work: Work): Work {
    if (this.drafts().some(({ id, text }) => id === work.id && text === work.text)) this.discard(work);
    return { ...work, id: crypto.randomUUID() };
  }

  shown(): Work | null {
    let work: Work | null = null;
    stored(() => {
      const json = sessionStorage.getItem(shownKey);
      if (json) work = unpack(json);
    });
    return work;
  }

  /** The newest first. */
  drafts(): Work[] {
    const drafts = [...this.inMemory.values()];
    stored(() => {
      for (const [key, json] of Object.entries<string>(localStorage)) {
        if (key.startsWith(draftPrefix)) drafts.push(unpack(json));
      }
    });
    return drafts.sort((a, b) => b.time - a.time);
  }
}
