// What every page of ours needs of the browser, whether the phone or the server draws it.

/** @import { Device, Edition } from "../types.js" */
import { createRequests } from "../../web/requests.js";

/** @param {Document} page @returns {Edition} */
export function editionOf({ body, documentElement, location }) {
  const isPocket = "pocket" in body.dataset;
  const folder = new URL(".", location.href).pathname.slice(0, -1);
  return {
    isPocket,
    root: isPocket ? folder : (body.dataset.root ?? ""),
    language: documentElement.lang,
  };
}

export const browserStorage = () => localStorage;

/** @param {Document} page */
export const requestsOf = ({ body: { dataset } }) =>
  createRequests(dataset.root ?? "", dataset.csrf ?? "", (...request) => fetch(...request));

/** @type {Pick<Device, "after" | "afterPaint">} */
export const timers = {
  after(ms, job) {
    const timer = setTimeout(job, ms);
    return () => clearTimeout(timer);
  },
  afterPaint: (job) => void requestAnimationFrame(() => setTimeout(job, 50)),
};
