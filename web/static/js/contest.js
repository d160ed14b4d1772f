// What every contest page has: countdowns on the server's clock, and its stream.
import { follow } from "./live.js";

const RELOAD_DELAY_MS = 500;

/** How far the server's clock is ahead of this machine's, in milliseconds. */
function clockOffset() {
  const stamp = Number(document.querySelector("[data-now]")?.getAttribute("data-now"));
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return stamp + (performance.now() - arrival.responseStart) - Date.now();
}

const offset = clockOffset();

/**
 * @param {number} milliseconds
 * @param {string} daysPattern Such as "{0} d {1} h".
 */
function countdownText(milliseconds, daysPattern) {
  const seconds = Math.ceil(milliseconds / 1000);
  const days = Math.floor(seconds / 86400);
  const time = new Date(seconds * 1000);
  return days > 0
    ? daysPattern.replace("{0}", String(days)).replace("{1}", String(time.getUTCHours()))
    : time.toISOString().slice(11, 19).replace(/^0/, "");
}

// No stream tells a list of contests that one has begun or ended. A reload must not take away what is being typed.
let mayReload = !document.querySelector("[data-live], [data-follow]");
document.addEventListener("input", () => (mayReload = false));

function showCountdowns() {
  for (const reading of document.querySelectorAll(".clock-reading")) {
    const left = Math.max(0, Number(reading.getAttribute("data-target")) - Date.now() - offset);
    const text = countdownText(left, reading.getAttribute("data-days") ?? "");
    if (reading.textContent !== text) {
      reading.textContent = text;
      const bar = reading.parentElement?.querySelector("progress");
      bar?.setAttribute("value", String(bar.max - left));
    }
    if (left === 0 && mayReload) {
      mayReload = false;
      setTimeout(() => location.reload(), RELOAD_DELAY_MS);
    }
  }
}

document.addEventListener("region", showCountdowns);
setInterval(showCountdowns, 200);
showCountdowns();

// On a problem's or a submission's page, the page's own stream is about something else.
const stream = document.querySelector("[data-follow]")?.getAttribute("data-follow");
if (stream) {
  follow(stream);
}
