// Training and test loss against the step. What is still to come is drawn faintly.
import { dots, path, through } from "../../../charts/web/marks.js";
import { mix } from "../../../charts/web/scales.js";
import { formatNumber } from "./numbers.js";

const FAINT = { width: 1, opacity: 0.15 };
const now = ({ frame, share }, values) => mix(values[frame], values[frame + 1] ?? values[frame], share);

export function lossView({ frames, runs, optimum, words, colours }) {
  const faint = (run, part) => path({ x: frames.slice(0, run[part].length), y: run[part] }, run.colour, FAINT);
  const ahead = new Map(runs.map((run) => [run, { train: faint(run, "train"), test: faint(run, "test") }]));

  return ({ racers, lead, view, withholds }) => {
    // While the ending is held back, the axes grow with the run, for their lengths would give the ending away.
    const seen = ({ frame, run }, part) => (withholds ? run[part].slice(0, frame + 2) : run[part]);
    const step = Math.max(...racers.map((racer) => now(racer, frames)));
    const end = withholds ? Math.max(10, 1.25 * step) : Math.max(frames.at(-1), 1);
    const high = 1.08 * Math.max(1e-3, ...racers.flatMap((racer) => [...seen(racer, "train"), ...seen(racer, "test")]));

    const reading = (part) => `${words[part]} ${formatNumber(lead.run[part][lead.frame])}`;
    const tip = (racer, part) => [now(racer, frames), now(racer, racer.run[part])];
    const soFar = (racer, part, look) => {
      const passed = racer.run[part].slice(0, racer.frame + 1).map((loss, frame) => [frames[frame], loss]);
      return path(through([...passed, tip(racer, part)]), racer.run.colour, look);
    };

    const marks = withholds ? [] : [ahead.get(lead.run).test, ...runs.map((run) => ahead.get(run).train)];
    marks.push(
      ...racers.filter((racer) => racer !== lead).map((racer) => soFar(racer, "train", { width: 1.8 })),
      soFar(lead, "train", { width: 2.5, name: reading("train") }),
      soFar(lead, "test", { width: 2.1, dotted: true, name: reading("test") }),
      ...racers.map((racer) => dots(through([tip(racer, "train")]), racer.run.colour, { size: 9 })),
    );
    if (optimum && !withholds) {
      const look = { width: 1.4, dashed: true, name: `${optimum.solver} ${formatNumber(optimum.loss)}` };
      marks.push(path({ x: [0, end], y: [optimum.loss, optimum.loss] }, colours.grey, look));
    }
    if (lead.run.objective) marks.push(path(through([]), null, { width: 0, name: reading("objective") }));
    const x = { low: 0, high: 1.02 * end, title: words.step, scale: view.log_steps ? "log1p" : "linear", whole: true };
    const y = { low: 0, high, scale: high > 12 ? "log1p" : "linear" };
    return { panels: [{ x, y, marks, clip: true }], legendRows: 2 };
  };
}
