// Taps and swipes, for a phone or an interactive whiteboard.

const LONGEST_TAP = 10; // Pixels.
const SHORTEST_SWIPE = 40;

/**
 * A tap or a swipe to the left goes on, and one to the right goes back.
 * @param {HTMLElement} area Its style leaves only vertical scrolling to the browser.
 * @param {(direction: 1 | -1) => void} move
 */
export function onTouch(area, move) {
  let start = { x: 0, y: 0 };
  area.addEventListener("pointerdown", ({ clientX, clientY }) => {
    start = { x: clientX, y: clientY };
  });
  area.addEventListener("pointerup", ({ clientX, clientY, pointerType, isPrimary }) => {
    const [across, down] = [clientX - start.x, clientY - start.y];
    if (pointerType === "mouse" || !isPrimary) {
      return;
    }
    if (Math.hypot(across, down) <= LONGEST_TAP) {
      move(1);
    } else if (Math.abs(across) >= Math.max(SHORTEST_SWIPE, Math.abs(down))) {
      move(across < 0 ? 1 : -1);
    }
  });
}
