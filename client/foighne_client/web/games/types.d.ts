// What a page knows of a game, whether it is online or offline.

import type { Draw, ErrorBody, Frame, GameView, HintFrame, Me, MeChange, OpenGame, Player, Stats } from "../generated/wire";
import type { Connection } from "../net/connection.js";
import type { Suggestion } from "./rules";

/** "stock", "waste", "fC", "fD", "fH", "fS", or a column, "1" to "7". */
export type Pile = string;

/** Thrown by requests, with the server's code, or "offline" or "needs_server" from the page. */
export type Refusal = Omit<ErrorBody, "code"> & { code: string };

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

/** Actions never throw and never wait: each ends in a Change, at once if the page can tell. */
export interface Game {
  /** What to draw now, predicted moves included. "won" is said only once the win is saved. */
  readonly view: GameView;
  /** How many actions are not yet saved. */
  readonly unsaved: number;
  /** The server has left those actions unanswered for too long. */
  readonly delayed?: boolean;
  /** Some of them, from before a reload, are not yet drawn. No action is taken meanwhile. */
  readonly restoring?: boolean;
  elapsedMs(): number;
  subscribe(listener: (change: Change) => void): () => void;
  /** Where this card may go, or null while the rules are not loaded. */
  targets(card: string): Pile[] | null;
  /** A simple hint from the face-up cards. Null if there is none, or the rules are not loaded. */
  suggest(): Suggestion | null;
  /** The next move home that cannot cost the game. Null likewise. */
  safeMove(): string | null;
  /** Undo takes an `automatic` move back together with the one before it. */
  move(move: string, automatic?: boolean): void;
  undo(to?: number): void;
  redo(): void;
  restart(): void;
  finish(): void;
  resign(): void;
  pause(): void;
  resume(): void;
  hint(want: "move" | "verdict"): Promise<HintFrame>;
}

export interface Deal {
  draw: Draw;
  /** As typed. */
  seed?: string;
  /** A winnable or daily deal that is not ready is refused at once: see `whenPrepared`. */
  kind?: "random" | "winnable" | "daily" | "duel";
  level?: GameView["level"];
  variant?: GameView["variant"];
  /** With a seed: moves for the server to make first, for practice from a position. */
  moves?: string[];
  /** The casual game that this may end, or null for none. By default, the one that is open. */
  replaces?: string | null;
}

export interface Upload {
  id: string;
  draw: Draw;
  seed: string;
  status: "won" | "abandoned";
  refusal?: Refusal;
}

/** A loss that the player must be told of, on any page. */
export type Notice =
  | { type: "movesLost"; count: number; sharedTime: boolean }
  | { type: "playerLost"; name: string };

/** The player's connection to the server, and their games. `games/client.js` exports the one `client`. */
export interface Client {
  readonly connection: "connecting" | "online" | "away";
  /** The connection is away only because the browser refuses the cookie. */
  readonly needsCookies: boolean;
  readonly player: Player | null;
  /** The player signed in with a class card, and so cannot change their name. */
  readonly isManaged: boolean;
  /** The game for the home table: the page's offline game if there is one, else the casual one. */
  readonly game: Game | null;
  /** The server's casual game while there is an offline one. `deal` abandons it. */
  readonly waiting: Game | null;
  /** The server's open games; while the server is away, as last known. */
  readonly open: OpenGame[];
  /** Closed offline games that the server has not counted: waiting, or refused with the reason. */
  readonly uploads: Upload[];
  /** Drops a refused upload, once the player has been told. */
  dismissUpload(id: string): void;
  /** Called when `connection`, `player`, `game`, `open` or `uploads` changes. */
  subscribe(listener: () => void): () => void;
  /** Finds or makes the player and connects. Resolves at the first hello, or when that fails. */
  start(): Promise<void>;
  /** Deals on the server. A casual game becomes `game`; a daily one or a duel is only returned. */
  deal(deal: Deal): Promise<Game>;
  openGame(id: string): Promise<Game & { settled(): Promise<void> }>;
  /** Says which game is on screen, if any, so that the server's clock runs for that one alone. */
  show(game: Game | null): void;
  /** Deals in the page. The offline game before it is left, and uploaded once there is a connection. */
  dealOffline(deal: Deal): Promise<Game>;
  /** Makes `game` the server's again. An offline game in progress is left, and so counted. */
  backOnline(): Promise<void>;
  /** Changes the player on the server, and keeps `player` in step. */
  changeMe(change: MeChange): Promise<Me>;
  /** From the server, or as last stored. */
  stats(): Promise<Stats | null>;
  /** Any other command, such as a race's. Resolves with its answer; rejects with a Refusal. */
  send: Connection["request"];
  onFrame<Type extends Frame["type"]>(
    type: Type,
    listener: (frame: Extract<Frame, { type: Type }>) => void,
  ): () => void;
  onNotice(listener: (notice: Notice) => void): () => void;
  /**
   * After signing out, erasing or recovering: clears what the page has stored, and reconnects after
   * `delay` ms. Unsaved play is set aside for its player, unless that is `leaver`, who chose to go.
   */
  forget(delay?: number, leaver?: string): Promise<void>;
}
