// Starts the page, and keeps what it shows in step with the address.

let listed = { key: null, selected: [] };

function render() {
  const state = currentState();
  // Opening and closing a response leaves the list, and the reader's place in it, alone.
  const key = addressOf({ ...state, response: "" });
  if (key !== listed.key) {
    const candidates = candidatesFor(state);
    listed = { key, selected: candidates.filter((response) => !state.outcome || has(response, state.outcome)) };
    showFilters(state, candidates);
    showList(state, listed.selected);
  }
  showReader(state, listed.selected);
}

function revealResponses() {
  const { top } = byId("responses").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("responses").scrollIntoView();
}

/** Follows a link to filters or to a response. */
function follow(address) {
  const [before, wasOpen] = [listed.key, byId("reader").open];
  go(address, { replace: wasOpen && new URLSearchParams(address.slice(1)).has("response") });
  if (listed.key !== before || !byId("reader").open) revealResponses();
}

document.addEventListener("click", (event) => {
  const address = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A link to a section only scrolls, so that the filters stay in the address.
  const section = byId(address.slice(1));
  if (!section) return follow(address);
  section.scrollIntoView();
  section.focus({ preventScroll: true });
});

setUpFilters();
setUpReader();
render();
addEventListener("DOMContentLoaded", () => {
  setUpCharts();
  if (Object.values(currentState()).some(Boolean)) revealResponses();
});
addEventListener("hashchange", render);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) listed.key = null; // the browser may have restored the controls' old values
  render();
});
