/** Shrinks the archived page to the room that there is. Inside, it keeps the width at which it was captured. */

const room = document.querySelector(".archive-window");
const frame = room?.querySelector("iframe");

if (room && frame) {
  new ResizeObserver(() => {
    const scale = Math.min(1, room.clientWidth / Number(frame.width));
    frame.style.zoom = String(scale);
    frame.style.height = `${Number(frame.height) / scale}px`;
  }).observe(room);
}
