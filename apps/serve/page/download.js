// Saving and copying what the page shows.
import { element } from "./dom.js";

const KEPT_MS = 60_000;

/** @param {string} svg */
export const imageOf = (svg) => new Blob([svg], { type: "image/svg+xml" });

/** @type {(name: string, content: Blob) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @type {(text: string, status: HTMLElement) => void} */
export function copy(text, status) {
  const tell = (/** @type {string} */ outcome) => () => (status.textContent = outcome);
  navigator.clipboard.writeText(text).then(tell("Copied."), tell("The browser refused to copy."));
}

/** @type {(name: string, svg: string) => Promise<void>} */
export async function downloadAsPng(name, svg) {
  const picture = element("img", { src: URL.createObjectURL(imageOf(svg)) });
  await picture.decode();
  const [width, height] = [2 * picture.naturalWidth, 2 * picture.naturalHeight];
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
  URL.revokeObjectURL(picture.src);
  canvas.toBlob((png) => png && download(name, png));
}
