export default {
  hours: {
    one: "{count} hour",
    other: "{count} hours",
  },
  minutes: {
    one: "{count} minute",
    other: "{count} minutes",
  },
  seconds: {
    one: "{count} second",
    other: "{count} seconds",
  },
  moves: {
    one: "{count} move",
    other: "{count} moves",
  },
};
