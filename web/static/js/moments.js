// Keeps the words of web/view/moments.cpp true in a page that stays open past midnight, or is read in another zone.

// A timer for midnight itself would be late on a laptop that has slept.
const CHECK_MS = 10000;
// The browser's clock may be wrong.
const serverAhead = Number(document.body.dataset.renderedAt) - Date.now();

function correctTimes() {
  for (const time of /** @type {NodeListOf<HTMLTimeElement>} */ (document.querySelectorAll("time[data-offset]"))) {
    const { offset, zone, until, dated } = time.dataset;
    if (new Date(time.dateTime).getTimezoneOffset() * -60 !== Number(offset)) {
      time.textContent = `${dated ?? time.textContent} ${zone}`;
      delete time.dataset.offset;
    } else if (dated && Date.now() + serverAhead >= Number(until)) {
      time.textContent = dated;
      delete time.dataset.dated;
    }
  }
}

document.addEventListener("region", correctTimes);
document.addEventListener("visibilitychange", correctTimes);
setInterval(correctTimes, CHECK_MS);
correctTimes();
