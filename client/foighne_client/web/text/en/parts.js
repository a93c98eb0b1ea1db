export default {
  loading: "Loading…",
  previous: "Previous",
  next: "Next",
  page: "Page {page}",
  pagesOf: "Pages: {label}",
};
