// Version 1 of the API. Only the server's own JSON is an answer: anything else is a Trouble.

import { phone, token } from "./phone.js";

const PATIENCE = 20000;

export class Trouble extends Error {
  constructor(code, message = "") {
    super(message);
    this.code = code;
  }
}

async function ask(path, { body, isAnswer, address, pass = token }) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  let response, text;
  try {
    response = await fetch(`${address}/api/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${pass}`, "Content-Type": "application/json" },
      body: body && JSON.stringify({ device: phone.device, ...body }),
      credentials: "omit",
      signal: giveUp.signal,
    });
    text = await response.text();
  } catch {
    throw new Trouble("no_signal");
  } finally {
    clearTimeout(timer);
  }
  const answer = parsed(text);
  if (response.ok && typeof answer?.epoch === "string" && isAnswer(answer)) return answer;
  if (typeof answer?.error === "string" && typeof answer.message === "string")
    throw new Trouble(answer.error, answer.message);
  throw new Trouble(response.status >= 500 ? "server_down" : "not_the_server");
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export function postDraws(address, draws, pass) {
  const isAnswer = ({ results }) =>
    draws.every(({ id }, index) => results?.[index]?.id === id && results[index].status);
  return ask("draws", { address, pass, body: { draws }, isAnswer });
}

export function postClose(address, ids) {
  return ask("close", { address, body: { ids }, isAnswer: ({ missing }) => Array.isArray(missing) });
}

export function postReturn(address, path, body) {
  return ask(path, { address, body, isAnswer: ({ back }) => typeof back === "boolean" });
}

export function getSheet(address, known) {
  const query = new URLSearchParams({
    device: phone.device ?? "",
    since: known?.version ? `${known.epoch}.${known.version}` : "",
  });
  return ask(`sheet?${query}`, { address, isAnswer: (answer) => answer.unchanged || Array.isArray(answer.cars) });
}
