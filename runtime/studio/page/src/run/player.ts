// Runs a world on a connection: one order at a time, and at most one for each frame of the screen.
import { Refused, Stopped, type Answer, type Bytes, type Connection } from "../connection";
import type { Frame, Order, Refusal, Requests, Source, World } from "../protocol";
import { fittingSpeed, Pace } from "./pace";
import { Tasks, type Task } from "./tasks";

export type Opening = Omit<Requests["open"]["request"], "source">;
/** "stopped": the user ended a slow request, and the world with it. */
export type Trouble = Refusal | { kind: "slow" } | { kind: "stopped" };

export interface Audience {
  /** What the next frame should show. */
  interest(): Pick<Order, "view" | "inspect" | "pick">;
  /** A fresh world is another one, and not an edit or a param's effect. */
  showWorld(world: World, frame: Frame, fresh: boolean): void;
  /** `changed` is false if only the view or the inspected cell is new. */
  showFrame(frame: Frame, bytes: Bytes, changed: boolean): void;
  /** Whenever anything public of the player may differ. */
  showState(): void;
  showTrouble(trouble: Trouble | null): void;
}

export const mostSteps = 2 ** 50;
// A trail forgets its oldest rows, and must not forget those in view before they are drawn.
const mostStepsOfATrail = 512;
// In milliseconds.
const workInAFrame = 11;
const workWhileSeeking = 100;
const patienceOfAnEdit = 700;
const slowRequest = 2000;

const nextScreenFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

export class Player {
  readonly pace = new Pace();
  world: World | null = null;
  frame: Frame | null = null;
  hash: string | null = null;
  /** Not 0 for a snapshot. */
  startStep = 0;

  private source: Source | null = null;
  /** The connection holds the world. */
  private alive = false;
  /** The connection's world is another one than was last shown. */
  private fresh = false;
  private playing = false;
  /** It was playing until the world failed or stopped, so an edit or a new start plays on. */
  private interrupted = false;
  private goal: number | null = null;
  private readonly tasks = new Tasks();
  private interestShown = "";
  private hashAsked = false;
  private looping = false;
  private openings = 0;
  private opening = false;

  constructor(
    private readonly connection: Connection,
    private readonly audience: Audience,
  ) {}

  get running(): boolean {
    return this.playing || this.goal !== null;
  }

  get busy(): boolean {
    return this.looping || this.opening;
  }

  async open(source: Source, opening: Opening): Promise<Refusal | null> {
    const turn = ++this.openings;
    const overtaken = () => turn !== this.openings;
    this.opening = true;
    this.audience.showState();
    try {
      await this.connection.drain(patienceOfAnEdit);
      if (overtaken()) return null;
      this.alive &&= this.connection.started;
      if (!this.world) this.source = source;
      await this.ask("open", { source, ...opening, edit: opening.edit && this.alive });
      this.source = source;
      this.fresh ||= !opening.edit || !this.world;
      await this.begin();
      return null;
    } catch (error) {
      this.report(error);
      return error instanceof Refused ? error.refusal : null;
    } finally {
      if (!overtaken()) this.opening = false;
      this.refresh();
    }
  }

  /** After the connection was stopped or lost: the last good world from its start, with the same seed and params. */
  async reopen(): Promise<void> {
    if (!this.source || this.opening) return;
    const params = Object.fromEntries(this.world?.params.map(({ name, text }) => [name, text]) ?? []);
    this.interrupted = false;
    await this.open(this.source, { edit: true, seed: this.frame?.seed, params });
  }

  /** Ends a slow request. */
  abandon(): void {
    this.connection.stop();
    this.alive = false;
    this.interrupt({ kind: "stopped" });
  }

  play(playing: boolean): void {
    this.playing = playing && this.source !== null;
    this.interrupted = false;
    this.goal = null;
    this.pace.restart();
    if (playing && !this.alive) void this.reopen();
    this.refresh();
  }

  setSpeed(speed: number): void {
    this.pace.speed = speed;
    this.pace.restart();
    this.refresh();
  }

  /** As fast as it can, and then it pauses. An earlier step is reached from the start. */
  goTo(step: number): void {
    this.play(false);
    this.goal = Math.min(Math.max(step, this.startStep), mostSteps);
    this.refresh();
  }

  perform(task: Task): void {
    const restarts = task.do === "reset" || task.do === "seed";
    if (task.do === "step" || task.do === "back") this.play(false);
    if (restarts) this.play(this.playing || this.interrupted);
    if (this.alive) this.tasks.add(task);
    else if (restarts) void this.reopen();
    this.refresh();
  }

  /** Any request, which the user may stop if it is slow. */
  async ask<Name extends keyof Requests>(name: Name, request: Requests[Name]["request"]) {
    const watch = { slow: false };
    const timer = setTimeout(() => {
      watch.slow = true;
      this.audience.showTrouble({ kind: "slow" });
    }, slowRequest);
    try {
      const answer = await this.connection.ask(name, request);
      if (watch.slow) this.audience.showTrouble(null);
      return answer;
    } finally {
      clearTimeout(timer);
    }
  }

  /** For what `ask` rejects with. */
  report(error: unknown): void {
    if (error instanceof Stopped) return;
    if (!(error instanceof Refused)) throw error;
    if (error.refusal.kind === "input") return this.audience.showTrouble(error.refusal);
    if (error.refusal.kind === "lost") {
      this.connection.stop();
      this.alive = false;
    }
    this.interrupt(error.refusal);
  }

  /** Call it when the audience's interest may have changed. */
  refresh(): void {
    if (!this.looping && this.hasWork()) void this.loop();
    this.audience.showState();
  }

  private async begin(): Promise<void> {
    this.alive = true;
    this.tasks.clear();
    this.play(!this.fresh && (this.playing || this.interrupted));
    this.audience.showTrouble(null);
    this.interestShown = "";
    this.show(await this.ask("frame", this.fresh ? {} : this.takeInterest()), true);
  }

  /** Pauses, and says why if it is trouble. */
  private interrupt(trouble: Trouble | null): void {
    const interrupted = this.playing || this.interrupted;
    if (trouble) this.tasks.clear();
    this.play(false);
    this.interrupted = interrupted;
    if (trouble) this.audience.showTrouble(trouble);
  }

  private interestIsNew(): boolean {
    return JSON.stringify(this.audience.interest()) !== this.interestShown;
  }

  private takeInterest(): Order {
    const interest = this.audience.interest();
    this.interestShown = JSON.stringify(interest);
    return interest;
  }

  private hasWork(): boolean {
    if (!this.alive || this.opening) return false;
    return this.running || !this.tasks.empty || this.interestIsNew() || (this.hash === null && !this.hashAsked);
  }

  private async loop(): Promise<void> {
    this.looping = true;
    while (this.hasWork()) {
      // A hidden tab gets no frames. That rightly pauses play, but a step that is sought should still be reached.
      const frameShown = this.playing ? nextScreenFrame() : null;
      const order = this.nextOrder();
      if (order) await this.carryOut(order);
      await frameShown;
    }
    this.looping = false;
    this.audience.showState();
  }

  private nextOrder(): Order | null {
    const step = this.frame?.step ?? 0;
    if (this.tasks.empty && this.goal !== null) {
      if (this.goal < step) return { actions: [{ do: "reset" }], ...this.takeInterest() };
      // As on the command line, a snapshot that had stopped stays so.
      const over = step === this.startStep && this.frame?.stopped;
      if (this.goal > step && !over)
        return { steps: this.goal - step, milliseconds: workWhileSeeking, ...this.takeInterest() };
      this.goal = null;
    }
    const { actions, steps: single } = this.tasks.take();
    const due = this.playing ? this.pace.takeStepsDue(performance.now()) : 0;
    const steps = Math.min(single + due, this.world?.shape === "trail" ? mostStepsOfATrail : mostSteps - step);
    if (steps > 0 || actions.length > 0 || this.interestIsNew())
      return { actions, steps, milliseconds: workInAFrame, ...this.takeInterest() };
    if (this.playing || this.hash !== null) return null;
    // The hash of a large world takes a while, so it comes last.
    this.hashAsked = true;
    return { hash: true, ...this.takeInterest() };
  }

  private async carryOut(order: Order): Promise<void> {
    const changes = Boolean(order.steps) || Boolean(order.actions?.length);
    try {
      const answer = await this.ask("frame", order);
      if (changes) this.audience.showTrouble(null);
      this.show(answer, changes);
      if (order.steps && answer.reply.stopped) this.interrupt(null);
    } catch (error) {
      this.report(error);
    }
  }

  private show({ reply: frame, bytes }: Answer<Frame>, changed: boolean): void {
    this.frame = frame;
    if (changed) this.hashAsked = false;
    if (changed || frame.hash !== null) this.hash = frame.hash;
    if (frame.restarted) {
      this.startStep = frame.firstStep;
      this.pace.restart();
    }
    if (this.running) this.pace.noteStep(frame.step, performance.now());
    if (frame.world) {
      const { pace, open } = frame.world;
      if (this.fresh || pace !== this.world?.pace)
        this.pace.speed = pace ?? fittingSpeed(frame.bounds.width * frame.bounds.height, open);
      this.world = frame.world;
      this.audience.showWorld(frame.world, frame, this.fresh);
      this.fresh = false;
    }
    this.audience.showFrame(frame, bytes, changed);
    if (frame.failure) this.interrupt({ kind: "rule", diagnostics: [frame.failure] });
    this.audience.showState();
  }
}
