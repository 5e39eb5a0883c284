import { minus } from "../../../charts/web/scales.js";

export function formatNumber(value, decimals = 4) {
  const size = Math.abs(value);
  if (size < 1e-14) return "0"; // Rounding noise.
  if (size >= 1e5 || size < 10 ** -decimals) return minus(value.toExponential(1));
  return minus(size >= 100 ? value.toFixed(1) : value.toFixed(decimals));
}
