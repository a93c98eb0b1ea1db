// What a page knows of a game, whether it is online or offline.

export type Draw = 1 | 3;
export type Kind = "random" | "winnable" | "seeded" | "daily" | "race" | "offline";
export type Verdict = "winnable" | "unwinnable" | "unknown";
/** "stock", "waste", "fC", "fD", "fH", "fS", or a column, "1" to "7". */
export type Pile = string;

/** A card is "QH". One that has been turned up but whose face has not yet arrived is "??". */
export interface TableView {
  stock: number;
  waste: string[];
  foundations: Record<string, number>;
  columns: { down: number; up: string[] }[];
}

export interface GameView extends TableView {
  id: string;
  seq: number;
  draw: Draw;
  kind: Kind;
  status: "playing" | "won" | "abandoned";
  ranked: boolean;
  unranked_because: string | null;
  seed: string | null;
  seed_sha256: string;
  last: { type: string; move: string | null; id: string | null } | null;
  moves: number;
  undos: number;
  score: number;
  elapsed_ms: number;
  ranked_ms: number;
  clock_running: boolean;
  paused: boolean;
  can_undo: boolean;
  can_redo: boolean;
  can_finish: boolean;
  can_hint: boolean;
  assisted: boolean;
  held: boolean;
  stuck: boolean;
  day: string | null;
  race: string | null;
}

/** Thrown by requests, with the server's code, or "offline" or "needs_server" from the page. */
export interface Refusal {
  code: string;
  message: string;
  reason?: string;
  retry_after_ms?: number;
}

export interface Change {
  view: GameView;
  before: GameView;
  /**
   * "face": a card that was "??" has its face. "sync": anything else that the server said, such as
   * a confirmation, the clock, or a jump after reconnecting. "refused": the view is the one to go
   * back to. Another tab's action comes as that action, with `elsewhere` set.
   */
  cause: "move" | "undo" | "redo" | "restart" | "finish" | "face" | "sync" | "refused";
  /** The move made, undone, redone or refused; a tap is given as the move that it became. */
  move?: string;
  played?: string[];
  refusal?: Refusal;
  elsewhere?: boolean;
}

export interface HintAnswer {
  verdict: Verdict;
  move: string | null;
  back?: Verdict;
  winnable_at?: number;
}

/** Actions never throw and never wait: each ends in a Change, at once if the page can tell. */
export interface Game {
  /** What to draw now, predicted moves included. "won" is said only once the win is saved. */
  readonly view: GameView;
  /** How many actions are not yet saved. */
  readonly unsaved: number;
  elapsedMs(): number;
  subscribe(listener: (change: Change) => void): () => void;
  /** Where this card may go, or null while the rules are not loaded. */
  targets(card: string): Pile[] | null;
  move(move: string): void;
  undo(to?: number): void;
  redo(): void;
  restart(): void;
  finish(): void;
  resign(): void;
  pause(): void;
  resume(): void;
  hint(want: "move" | "verdict"): Promise<HintAnswer>;
}

export interface ModeStats {
  played: number;
  won: number;
  best_ms: number | null;
  fewest_moves: number | null;
  streak: number;
  best_streak: number;
}

export interface Deal {
  draw: Draw;
  /** As typed. */
  seed?: string;
  kind?: "random" | "winnable" | "daily";
}

export interface Upload {
  id: string;
  draw: Draw;
  seed: string;
  status: "won" | "abandoned";
  refusal?: Refusal;
}

/** The player's connection to the server, and their games. `games/client.js` exports the one `client`. */
export interface Client {
  readonly connection: "connecting" | "online" | "away";
  readonly player: { id: string; name: string } | null;
  /** The game for the home table: the page's offline game if there is one, else the casual one. */
  readonly game: Game | null;
  /** The server's casual game while there is an offline one. `deal` abandons it. */
  readonly waiting: Game | null;
  /** The server's open games; while the server is away, as last known. */
  readonly open: { id: string; kind: Kind; draw: Draw; day?: string; race?: string }[];
  /** Closed offline games that the server has not counted: waiting, or refused with the reason. */
  readonly uploads: Upload[];
  /** Drops a refused upload, once the player has been told. */
  dismissUpload(id: string): void;
  /** Called when `connection`, `player`, `game`, `open` or `uploads` changes. */
  subscribe(listener: () => void): () => void;
  /** Finds or makes the player and connects. Resolves at the first hello, or when that fails. */
  start(): Promise<void>;
  /** Deals on the server. A casual game becomes `game`; a daily one is only returned. */
  deal(deal: Deal): Promise<Game>;
  openGame(id: string): Promise<Game>;
  /** Says which game is on screen, if any, so that the server's clock runs for that one alone. */
  show(game: Game | null): void;
  /** Deals in the page. The offline game before it is left, and uploaded once there is a connection. */
  dealOffline(deal: Deal): Promise<Game>;
  /** Makes `game` the server's again. An offline game in progress is left, and so counted. */
  backOnline(): Promise<void>;
  /** From the server, or as last stored. */
  stats(): Promise<{ draw1: ModeStats; draw3: ModeStats } | null>;
  /** Any other command, such as a race's. Resolves with its answer; rejects with a Refusal. */
  send(command: { type: string } & Record<string, unknown>): Promise<unknown>;
  onFrame(type: string, listener: (frame: unknown) => void): () => void;
  /** After signing out, erasing or recovering: clears what the page has stored, and starts afresh. */
  forget(): Promise<void>;
}
