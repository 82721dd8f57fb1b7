// Runs in the browser, before the page's own script. Plain JavaScript, so that no loader alters it.
const probe = { lagMs: 0, taps: [], shownAt: [] };
globalThis.probe = probe;

const chips = () => document.querySelectorAll('.stack .chip:not(.ghost)').length;
const now = () => performance.timeOrigin + performance.now();

// On loopback the bot can answer within a frame, which would hide a page that waits for it.
globalThis.WebSocket = class extends WebSocket {
  send(text) {
    if (probe.lagMs === 0) super.send(text);
    else setTimeout(() => super.send(text), probe.lagMs);
  }
};

new MutationObserver(() => {
  probe.shownAt[chips()] ??= now();
}).observe(document, { childList: true, subtree: true });

addEventListener(
  'click',
  ({ timeStamp }) => {
    const before = chips();
    const isFalling = () =>
      chips() > before && document.querySelector('.stack .chip.last').getAnimations().length > 0;
    let frames = 0;
    const onFrame = () => {
      frames++;
      if (isFalling()) probe.taps[before + 1] = { at: performance.timeOrigin + timeStamp, frames };
      else requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  },
  { capture: true },
);
