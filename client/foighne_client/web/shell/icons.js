// Drawings that the table does not need, and so are kept out of its first load.

export const GROUP_ICON =
  "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7ZM2.5 20c.5-7 12.5-7 13 0M15.5 5.5a3.2 3.2 0 0 1 0 6M18 14.8c2 .8 3.2 2.5 3.5 5.2";
export const CLASS_CARD_ICON = "M3 6h18v12H3ZM6 9h4v4H6ZM13 10h5M13 13h3";
export const GIVE_UP_ICON = "M13 4H5v16h8M10 12h10M17 8.5l3.5 3.5-3.5 3.5";
