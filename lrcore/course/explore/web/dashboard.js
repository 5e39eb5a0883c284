// The explorer's host in the dashboard. Python keeps the address, and cuts a typed review with jieba.
import { component } from "../../../charts/web/player.js";
import { Explorer } from "./explorer.js";

const keyOf = (values) => JSON.stringify(Object.entries(values).sort());

class Dashboard {
  cuts = new Map([["", []]]);

  constructor(parent, send) {
    Object.assign(this, { send, player: new Explorer(parent, this) });
    // jieba takes a second to load, so it starts on that while the first word is typed.
    const warmUp = ({ target }) => target.matches("input") && this.cuts.size === 1 && this.ask({ text: "好" });
    this.player.find(".live").addEventListener("focusin", warmUp);
  }

  present = () => this.ask({ present: !this.player.presenting });
  leave = (way) => this.ask({ leave: way });

  visit(values) {
    this.address = values;
    this.ask();
  }

  cut(text) {
    if (!this.cuts.has(text) && text !== this.awaited) {
      this.awaited = text;
      // A player that is opening must first be done with the message that opened it.
      setTimeout(() => this.ask());
    }
    return this.cuts.get(text);
  }

  // Streamlit may drop all but the last of several messages, so each says everything.
  ask(more) {
    const text = this.cuts.has(this.awaited) ? undefined : this.awaited;
    this.send({ address: this.address, text, has: this.corpus.id, ...more });
  }

  // The reviews come only if the player may lack them.
  receive({ screen, corpus, presenting, address, isReply, cuts }) {
    const { player } = this;
    for (const [text, words] of cuts) this.cuts.set(text, words);
    // An answer that is no reply to the player comes from a link, the Back button or the language switch.
    const isOther = corpus && corpus.id !== this.corpus?.id;
    const isMoved = isOther || (!isReply && keyOf(address) !== keyOf(this.address));
    if (isOther) this.corpus = corpus;
    if (isMoved) this.address = address;
    if (isMoved || presenting !== player.presenting || screen.lang !== player.screen.lang) {
      player.open(screen, this.corpus, presenting, this.address);
    } else player.refresh();
  }
}

export default component((parent, send) => {
  const dashboard = new Dashboard(parent, send);
  return (message) => dashboard.receive(message);
});
