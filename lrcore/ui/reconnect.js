// Streamlit reconnects to a restarted server without drawing the page again, which leaves its downloads dead.
export default function ({ setTriggerValue }) {
  const app = document.querySelector(".stApp");
  const watcher = new MutationObserver(([change]) => {
    const isBack = change.oldValue !== "CONNECTED" && app.dataset.testConnectionState === "CONNECTED";
    if (isBack) setTriggerValue("back", true);
  });
  watcher.observe(app, { attributeFilter: ["data-test-connection-state"], attributeOldValue: true });
  return () => watcher.disconnect();
}
