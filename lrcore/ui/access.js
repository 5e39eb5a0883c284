// Runs before Streamlit connects. See access.py.
export function identify({ key, fallback }) {
  let secret = key || fallback;
  try {
    secret = key || localStorage.getItem("logitlab") || fallback;
    localStorage.setItem("logitlab", secret);
  } catch {
    // A browser that stores nothing is known until it reloads.
  }
  if (key) {
    // The key leaves the address bar at once: the screen may be on a projector.
    const address = new URL(location);
    address.searchParams.delete("key");
    history.replaceState(null, "", address);
  }
  window.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      const address = new URL(url);
      if (address.host === location.host) address.searchParams.set("logitlab", secret);
      super(address, protocols);
    }
  };
}
