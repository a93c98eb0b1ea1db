// Generated from foighne.protocol by `make wire`. Do not edit.
export const MAX_FRAME_BYTES = 16384;
export const MAX_OFFLINE_BYTES = 262144;
export const MAX_ACTIONS = 20000;
export const MAX_HEAD_START = 2000;
export const MAX_PAGE_SIZE = 200;
export const MAX_EXPORTS_A_MINUTE = 5;
export const MAX_NAME = 32;
export const MAX_SEED_LENGTH = 64;
export const MAX_SEED_TYPED = 256;
export const MAX_SEED_DIGITS = 20;
export const MAX_GROUP_MEMBERS = 250;
export const MAX_GROUPS = 30;
export const MAX_GROUP_RACES = 10;
export const GROUP_CODE_LENGTH = 8;
export const MAX_LIST_BYTES = 65536;
export const DUEL_MINUTES = 30;
export const MAX_RACERS = 50;
export const RACE_CODE_LENGTH = 6;
export const DEFAULT_RACE_MINUTES = 20;
export const CLOSE_SIGNED_OUT = 4401;
export const PAGES = /** @type {const} */ ([
  [/^\/?$/, "home"],
  [/^\/deal\/(?<seed>.*)\/?$/, "home"],
  [/^\/help\/?$/, "help"],
  [/^\/stats\/?$/, "stats"],
  [/^\/leaderboard\/?$/, "leaderboard"],
  [/^\/replay\/(?<game>[^/]+)\/?$/, "replay"],
  [/^\/challenge\/(?<game>[^/]+)\/?$/, "challenge"],
  [/^\/login\/?$/, "login"],
  [/^\/account\/?$/, "account"],
  [/^\/admin\/?$/, "admin"],
  [/^\/groups\/?$/, "groups"],
  [/^\/groups\/(?<group>[^/]+)\/class\/?$/, "classes"],
  [/^\/groups\/(?<group>[^/]+)\/progress\/?$/, "progress"],
  [/^\/groups\/(?<group>[^/]+)\/?$/, "groups"],
  [/^\/join\/(?<code>[^/]+)\/?$/, "groups"],
  [/^\/daily\/?$/, "daily"],
  [/^\/duel\/?$/, "duel"],
  [/^\/race\/?$/, "race"],
  [/^\/race\/(?<race>[^/]+)\/?$/, "race"],
]);
