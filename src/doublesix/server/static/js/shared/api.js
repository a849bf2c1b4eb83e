// Calls to the server.

import { _ } from "./strings.js";

/** A call that failed. `message` is a sentence in the page's language; `status` is 0 if nothing answered. */
export class Refusal extends Error {
  /** @param {number} status @param {{code?: string, message?: string, params?: Record<string, any>}} reply */
  constructor(status, { code = "failed", message, params = {} }) {
    super(message ?? _("Something went wrong on the server. Please try again."));
    this.status = status;
    this.code = code;
    this.params = params;
  }
}

/**
 * Gives the reply's JSON, or its text if it is not JSON, and throws a `Refusal` otherwise.
 * @param {string} method @param {string} path
 * @param {{body?: unknown, token?: string | null, signal?: AbortSignal}} [options] a File or Blob is sent as it is
 * @returns {Promise<any>}
 */
export async function api(method, path, { body, token, signal } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const raw = body instanceof Blob;
  if (body !== undefined) headers.set("Content-Type", raw ? "application/octet-stream" : "application/json");
  let response, reply;
  try {
    response = await fetch(path, { method, headers, signal, body: raw ? body : JSON.stringify(body) });
    const text = await response.text();
    reply = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Refusal(0, {
      code: "unreachable",
      message: _("The server cannot be reached. Is it still running?"),
    });
  }
  if (!response.ok) throw new Refusal(response.status, reply);
  return reply;
}

/** What to tell the reader about a refusal. A fault in our own code is thrown again. @param {unknown} error */
export function reasonFor(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
