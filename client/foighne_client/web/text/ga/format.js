export default {
  hours: {
    one: "{count} uair an chloig",
    two: "{count} uair an chloig",
    few: "{count} huaire an chloig",
    many: "{count} n-uaire an chloig",
    other: "{count} uair an chloig",
  },
  minutes: {
    one: "{count} nóiméad",
    two: "{count} nóiméad",
    few: "{count} nóiméad",
    many: "{count} nóiméad",
    other: "{count} nóiméad",
  },
  seconds: {
    one: "{count} soicind",
    two: "{count} shoicind",
    few: "{count} shoicind",
    many: "{count} soicind",
    other: "{count} soicind",
  },
  moves: {
    one: "{count} ghluaiseacht",
    two: "{count} ghluaiseacht",
    few: "{count} ghluaiseacht",
    many: "{count} ngluaiseacht",
    other: "{count} gluaiseacht",
  },
};
