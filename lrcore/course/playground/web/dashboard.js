// The playground in the dashboard, where Python trains a run for every change.
import { component } from "../../../charts/web/player.js";
import { Playground } from "./playground.js";

export default component((parent, send) => {
  const player = new Playground(parent, send, true);
  return (message) => player.load(message);
});
