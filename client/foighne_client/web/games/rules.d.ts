// The classes in python/, as JavaScript sees them.

import type { Pile, Refusal } from "./types";
import type { Finish, GameView, HintFrame, Move, Redo, Resign, Restart, Undo } from "../generated/wire";

/** A command that acts on a game, without the fields that say which game and when. */
export type Action = Bare<Move | Undo | Redo | Restart | Finish | Resign> & { move?: string };
type Bare<C> = C extends unknown ? Omit<C, "id" | "game" | "seq" | "after"> : never;

/** What the rules make of an action: a refusal, or the fields of the view that it changes. */
export interface Outcome {
  refusal?: Refusal;
  view?: Partial<GameView>;
  move?: string;
  played?: string[];
}

/** A simple hint: a move, and its purpose. */
export type Suggestion = [move: string, why: NonNullable<HintFrame["why"]>];

export interface Predictor {
  sync(view: GameView, confirmed: Action[], pending: Action[]): Partial<GameView> | null;
  predict(action: Action): Outcome | null;
  targets(card: string): Pile[];
  suggest(): Suggestion | null;
  safe_move(): string | null;
}

/** The fields of a view that follow from the rules alone. The page must supply the rest. */
type RulesView = Pick<
  GameView,
  | "stock" | "waste" | "foundations" | "columns" | "moves" | "undos" | "score" | "status"
  | "can_undo" | "can_redo" | "can_finish" | "stuck" | "stock_seen" | "recycles_left"
  | "seed_sha256" | "variant"
>;

export interface LocalGame {
  act(action: Action): Outcome;
  view(elapsedMs: number): RulesView;
  targets(card: string): Pile[];
  suggest(): Suggestion | null;
  safe_move(): string | null;
  moves(): string[];
}

/** Calls a method of a Python object by name. */
export type PythonObject<T extends Record<keyof T, (...values: any) => unknown>> = <
  M extends keyof T,
>(
  method: M,
  ...values: Parameters<T[M]>
) => ReturnType<T[M]>;

/** Makes a Python object. */
export interface Rules {
  (kind: "Predictor", view: GameView): PythonObject<Predictor>;
  (kind: "LocalGame", seed: string, draw: number, actions: Action[], variant: string): PythonObject<LocalGame>;
}
