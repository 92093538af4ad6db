/** With more QR codes than this on one screen, they are too small to scan from a desk. */
const MAX_QR_CODES = 12;
const MAX_IN_ONE_ROW = 4;

/** Lays out the groups' join codes so that they fit on a projector, where nobody can scroll. */
export function groupLayout(groups: number): { columns: number; hasQrCodes: boolean } {
  if (groups > MAX_QR_CODES) return { columns: Math.ceil(Math.sqrt(groups)), hasQrCodes: false };
  return { columns: groups > MAX_IN_ONE_ROW ? Math.ceil(groups / 2) : groups, hasQrCodes: true };
}
