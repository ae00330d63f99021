// What the person wants, whether from keys, a mouse or fingers.

/** Skills, arrow kinds and the step's buttons are numbered from 0, as in "skill 2". */
export type Action =
  | "forward"
  | "back"
  | "left"
  | "right"
  | "run"
  | "jump"
  | "fire"
  | "camera"
  | "scores"
  | "chat"
  | "next arrow"
  | "previous arrow"
  | `${"arrow" | "skill" | "button"} ${number}`;

export class Intent {
  /** To the right and ahead, at most 1 long. */
  stick = {x: 0, y: 0};
  /** By the key or the finger that holds each, since two may hold the same action. */
  private readonly held = new Map<string, Action>();

  constructor(
    private readonly listener: {press(action: Action): void; turn(right: number, down: number): void; steer(): void},
  ) {}

  holds(action: Action): boolean {
    return [...this.held.values()].includes(action);
  }

  press(source: string, action: Action): void {
    this.held.set(source, action);
    this.listener.press(action);
    this.listener.steer();
  }

  release(source: string): void {
    if (this.held.delete(source)) this.listener.steer();
  }

  releaseAll(): void {
    this.held.clear();
    this.push(0, 0);
  }

  push(x: number, y: number): void {
    this.stick = {x, y};
    this.listener.steer();
  }

  turn(rightDegrees: number, downDegrees: number): void {
    this.listener.turn(rightDegrees, downDegrees);
  }
}
