// The open words and the list of requests. What was said is only ever set as text.

import { lacks } from "./server.js";

const REVOKED_FOR = 700; // ms
const MOST_REQUESTS = 200;

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// A long name may be broken only after its own separators.
const breakable = (name) => name.split(/(?<=[_./])/).flatMap((part) => [part, element("wbr", "")]);
const percent = (share) => `${Math.round(100 * share)}%`;
const reading = ({ intent, slots, missing }) => [
  intent, ...slots.map(({ name, value }) => `${name} = ${value}`), ...missing.map((name) => `${name} missing`),
].join(", ");
export const latency = (request, now) => `${Math.round(1000 * (now - request.end))} ms`;

export class Requests {
  #$;
  #words = new Map(); // the uncommitted ones, by index
  #results = new Map(); // the standing ones, by request

  constructor($) {
    this.#$ = $;
  }

  // `now` is the seconds of audio that had been sent when the event arrived.
  show(event, now) {
    switch (event.event) {
      case "add": {
        const node = element("span", "word", `${event.word} `);
        this.#words.set(event.index, { node, start: event.start });
        return this.#$("words").append(node);
      }
      case "revoke": {
        const struck = element("span", "", element("del", "", event.word), " ");
        this.#words.get(event.index)?.node.replaceWith(struck);
        this.#words.delete(event.index);
        return setTimeout(() => struck.remove(), REVOKED_FOR);
      }
      case "guess":
        return this.#guess(`${event.intent ?? "no request"}? ${percent(event.confidence)}`, event.complete);
      case "result":
        return this.#result(event, now);
      case "retract":
        this.#results.get(event.request).card.remove();
        return this.#results.delete(event.request);
      case "commit":
        return this.#commit(event, now);
      case "turn_end":
        return this.abandon();
    }
  }

  // Whatever has not been committed never will be.
  abandon() {
    this.#results.forEach(({ card }) => card.remove());
    this.#results.clear();
    this.#words.clear();
    this.#$("words").replaceChildren();
    this.#guess("", 0);
  }

  #guess(text, complete) {
    this.#$("guess").textContent = text;
    this.#$("complete").value = complete;
    this.#$("percent").textContent = percent(complete);
  }

  #result(result, now) {
    const slots = result.slots.map(({ name, value }) =>
      element("span", "slot", element("span", "", ...breakable(name), " "), String(value)));
    const card = element(
      "li", result.intent === null ? "rejected" : "",
      element("span", "latency", `result ${latency(result, now)}`),
      element("strong", "intent", ...breakable(result.intent ?? `no request: ${result.reason}`)),
      ` ${percent(result.confidence)}`,
      element("p", "", element("q", "", result.text)),
      ...slots,
      ...(result.candidate ? [element("p", "nearest", `Nearest: ${reading(result.candidate)}`)] : []),
    );
    this.#results.set(result.request, { card, arrived: now });
    const list = this.#$("requests");
    list.prepend(card);
    if (list.children.length > MOST_REQUESTS) list.lastChild.remove();
  }

  #commit(commit, now) {
    const { card, arrived } = this.#results.get(commit.request);
    this.#results.delete(commit.request);
    card.classList.add("commit");
    if (lacks(commit)) card.append(element("p", "question", `Now say the ${commit.candidate.missing.join(" and the ")}.`));
    // The last word's end may have moved since the result, and both are measured from where it is now.
    card.querySelector(".latency").textContent = `result ${latency(commit, arrived)}, commit ${latency(commit, now)}`;
    for (const [index, { node, start }] of this.#words) {
      if (start >= commit.end) break;
      node.remove();
      this.#words.delete(index);
    }
    if (!this.#words.size) this.#guess("", 0);
  }
}
