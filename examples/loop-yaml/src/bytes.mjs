export function bytes(text) {
  return Number.parseInt(text, 10);
}
