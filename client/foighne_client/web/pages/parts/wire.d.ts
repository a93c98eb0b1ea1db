// The REST bodies that these pages read. shared/foighne/protocol/ defines them.

import type { Draw, Kind, Verdict } from "../../games/types";

export interface Player {
  id: string;
  name: string;
}

export interface Me extends Player {
  listed: boolean;
  recoverable: boolean;
}

export interface Entry {
  rank: number;
  player: Player;
  wins: number;
  time_ms: number;
  moves: number;
  game: string | null;
}

export interface Board {
  entries: Entry[];
  me: Entry | null;
}

interface Played {
  draw: Draw;
  kind: Kind;
  elapsed_ms: number | null;
  ranked_ms: number | null;
}

export interface ClosedGame extends Played {
  id: string;
  seed: string;
  seed_sha256: string;
  status: "won" | "abandoned";
  moves: string[];
  player: Player | null;
  undos: number;
  closed_at: string;
}

export interface Analysis {
  deal: Verdict;
  end: Verdict;
  lost_at: number | null;
  better: string | null;
}

export interface GameSummary extends Played {
  id: string;
  status: "playing" | "won" | "abandoned";
  seed: string | null;
  unranked_because: string | null;
  assisted: boolean;
  held: boolean;
  voided: boolean;
  moves: number;
  started_at: string;
  race: string | null;
}

export interface DayCount {
  day: string;
  played: number;
  won: number;
}

export interface Progress {
  days: DayCount[];
  wins: { closed_at: string; elapsed_ms: number; moves: number }[];
}

export interface Tally {
  played: number;
  won: number;
  best_ms: number | null;
}

type ByMode<Figures> = Record<`draw${Draw}`, Figures>;

export interface AdminStats
  extends ByMode<Tally & { win_rate: number | null; median_ms: number | null }> {
  players: number;
  online: number;
  held: number;
}

export interface DaySeries {
  days: (ByMode<Tally> & { day: string })[];
}

export interface PlayerRow extends Player, ByMode<Tally> {
  listed: boolean;
  hidden: boolean;
  last_played: string | null;
}

export interface ResultRow extends Played {
  game: string;
  player: Player;
  seed: string | null;
  won: boolean;
  held: boolean;
  voided: boolean;
  unranked_because: string | null;
  moves: number;
  closed_at: string;
}

export interface Racer extends Player {
  home: number;
  moves: number;
  place: number | null;
  time_ms: number | null;
  game: string | null;
}

export interface PastRace {
  started_at: string;
  race: { id: string; code: string; draw: Draw; host_name: string | null; players: Racer[] };
}
