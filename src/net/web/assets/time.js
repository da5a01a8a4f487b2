// Formats the time that a contest has left, for the game's clock, which ticks on between the server's frames.

/**
 * @param {number} seconds
 * @returns {string} The result reads as in "19:05", "1:59:00" or "6 days 23 h".
 */
export function timeLeft(seconds) {
  const days = Math.floor(seconds / 86400);
  const hours = Math.floor(seconds / 3600) % 24;
  const minutes = Math.floor(seconds / 60) % 60;
  if (days > 0) return `${days} ${days === 1 ? "day" : "days"} ${hours} h`;
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
