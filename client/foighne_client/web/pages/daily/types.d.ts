export interface Attempt {
  game: string;
  status: "playing" | "won" | "abandoned";
  ranked: boolean;
  time_ms: number | null;
  moves: number;
}

export interface DailyDay {
  day: string;
  seed: string | null;
  seed_sha256: string;
  winners: number;
  mine: Attempt | null;
}

export interface DailyMode {
  streak: number;
  best_streak: number;
  days: DailyDay[];
}

export interface Calendar {
  today: string;
  ends_in_ms: number;
  month: string;
  draw1: DailyMode;
  draw3: DailyMode;
}
