export default {
  loading: "Á lódáil…",
  previous: "Siar",
  next: "Ar aghaidh",
  page: "Leathanach {page}",
  pagesOf: "Leathanaigh: {label}",
};
