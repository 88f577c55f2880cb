// The address is the page's only state: controls write to it, and everything shown is drawn from it.

const FILTERS = ["model", "benchmark", "level", "subject", "outcome", "search", "problem", "unsolved"];

function currentState() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries([...FILTERS, "view", "response"].map((name) => [name, parameters.get(name) ?? ""]));
}

function addressOf(state) {
  return `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value !== ""))}`;
}

/** The address of the present state with some changes. */
const addressWith = (changes) => addressOf({ ...currentState(), ...changes });

/** `replace` leaves no step for Back, which suits typing and leafing through responses. */
function go(address, { replace = false } = {}) {
  if (address !== (location.hash || "#")) history[replace ? "replaceState" : "pushState"](null, "", address);
  render();
}
