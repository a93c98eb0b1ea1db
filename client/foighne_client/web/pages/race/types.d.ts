import type { Draw } from "../../games/types";
import type { Racer as Placed } from "../parts/wire";

export interface Racer extends Placed {
  /** The page's own addition. */
  colour?: number;
  status: "playing" | "won" | "left";
}

export interface RaceView {
  id: string;
  code: string;
  draw: Draw;
  minutes: number;
  host: string | null;
  host_name: string | null;
  status: "waiting" | "starting" | "running" | "over";
  ended_because: "finished" | "time" | "host" | "expired" | null;
  starts_in_ms: number | null;
  ends_in_ms: number | null;
  seed: string | null;
  seed_sha256: string | null;
  rematch: string | null;
  watchers: number;
  players: Racer[];
  game: string | null;
  role: "racer" | "watcher" | "removed" | null;
}

/** One of the things that a race's page can show. */
export interface Scene {
  element: HTMLElement;
  /** Called at once, and then whenever the race or its clock changes. */
  update?(): void;
  /** Shows and speaks news. A scene without it has its news spoken only. */
  say?(news: string): void;
  destroy?(): void;
}
