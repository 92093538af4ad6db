/** Reads a point on the Earth from coordinates or a map's link, as a user pastes them. It contacts nobody. */
import { Refusal } from '../../refusal';

export interface Location {
  /** In degrees north and east. */
  latitude: number;
  longitude: number;
  /** The place's name, if its link has one. */
  name?: string;
}

const MAX_LENGTH = 4000;
const DECIMAL = String.raw`([-+]?\d{1,3}(?:\.\d+)?)`;

/** Where links keep a latitude and a longitude. A marked point comes before the middle of the view. */
const LINK_PATTERNS = [
  `.*!3d${DECIMAL}!4d${DECIMAL}`, // Google's pin
  `[?&]mlat=${DECIMAL}&mlon=${DECIMAL}`, // OpenStreetMap's marker
  `[?&]sp=point\\.${DECIMAL}_${DECIMAL}`, // Bing's pin
  `[?&](?:q|query|coordinate|destination)=(?:loc:)?${DECIMAL}, *${DECIMAL}`, // Google, Apple and geo:
  `/@${DECIMAL},${DECIMAL}`, // Google
  `[#&]map=[\\d.]+/${DECIMAL}/${DECIMAL}`, // OpenStreetMap
  `[?&]cp=${DECIMAL}~${DECIMAL}`, // Bing
  `[?&](?:ll|sll|center)=${DECIMAL}, *${DECIMAL}`, // Apple
  `/(?:place|search)/${DECIMAL}, *${DECIMAL}`, // Google
  `^geo:(?!0,0\\?)${DECIMAL},${DECIMAL}`,
].map((pattern) => new RegExp(pattern, 'i'));

const LINK = /^(https?:\/\/|geo:|[\w.-]+\.[a-z]{2,}\/)/i;
const SHORT_LINK =
  /^(https?:\/\/)?((maps\.app\.)?goo\.gl|g\.co|share\.google|binged\.it|bit\.ly|maps\.apple(\.com)?\/p|(www\.)?(osm|openstreetmap)\.org\/go)\//i;

export function parseLocation(pasted: string): Location {
  const text = pasted.trim().slice(0, MAX_LENGTH);
  const location = LINK.test(text) ? fromLink(text) : fromCoordinates(text);
  if (Math.abs(location.latitude) > 90)
    throw new Refusal('A latitude is from −90 to 90. It comes first, before the longitude.');
  if (Math.abs(location.longitude) > 180) throw new Refusal('A longitude is from −180 to 180.');
  return location;
}

function fromLink(link: string): Location {
  if (SHORT_LINK.test(link)) {
    throw new Refusal(
      'A short link holds no coordinates. Open it, and paste the long address that the browser then shows.',
    );
  }
  const text = unescaped(link);
  const match = LINK_PATTERNS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!match) {
    throw new Refusal(
      'This link holds no coordinates. Right-click the place on the map, copy its coordinates, and paste those.',
    );
  }
  const name = /\/place\/(\p{L}[^/]*)/u.exec(text)?.[1];
  return { latitude: Number(match[1]), longitude: Number(match[2]), ...(name && { name }) };
}

function unescaped(link: string): string {
  const spaced = link.replaceAll('+', ' ');
  try {
    return decodeURIComponent(spaced);
  } catch {
    return spaced;
  }
}

const NUMBER = String.raw`\d+(?:\.\d+)?`;
/** A sign, and degrees with any minutes and seconds. */
const ANGLE = `([-+]?)(${NUMBER})(?: (${NUMBER}))?(?: (${NUMBER}))?`;
/** The forms of a pair of angles, once its marks are spaces. Each angle has a group for a letter before and after it. */
const PAIR_PATTERNS = [
  `()${ANGLE} ([NSEW]) (?:, )?()${ANGLE} ([NSEW])`,
  `([NSEW]) ${ANGLE}() (?:, )?([NSEW]) ${ANGLE}()`,
  `()${ANGLE}() , ()${ANGLE}()`,
].map((pattern) => new RegExp(`^${pattern}$`));

function fromCoordinates(text: string): Location {
  const words = wordsOf(text);
  // With no letter or comma between them, the two angles have equally many numbers.
  if (words.length % 2 === 0 && words.every((word) => /\d/.test(word)))
    words.splice(words.length / 2, 0, ',');
  const match = PAIR_PATTERNS.map((pattern) => pattern.exec(words.join(' '))).find(Boolean);
  const angles = match ? [match.slice(1, 7), match.slice(7)].map(angleOf) : [];
  if (angles[0]?.isLongitude) angles.reverse();
  if (!match || angles[0].isLongitude || angles[1].isLongitude === false) {
    throw new Refusal(
      'Give a latitude and a longitude, such as 45.83, 6.86 or 45°49′57″N 6°51′52″E, or a link to a map.',
    );
  }
  return { latitude: angles[0].degrees, longitude: angles[1].degrees };
}

/** Splits text into numbers, letters and commas, and drops the marks of degrees, minutes and seconds. */
function wordsOf(text: string): string[] {
  const hasDecimalCommas = !text.includes('.') && text.match(/\d,\d/g)?.length === 2;
  return (hasDecimalCommas ? text.replace(/(?<=\d),(?=\d)/g, '.') : text)
    .toUpperCase()
    .replace(/[−–]/g, '-')
    .replace(/[;/]/g, ',')
    .replace(/[NSEW,]/g, ' $& ')
    .split(/[\s°º˚'′’"″”:()[\]]+/)
    .filter(Boolean);
}

/** `isLongitude` is undefined if no letter says. */
function angleOf(groups: (string | undefined)[]): { degrees: number; isLongitude?: boolean } {
  const [before = '', sign, degrees, minutes = '0', seconds = '0', after = ''] = groups;
  if (Number(minutes) >= 60 || Number(seconds) >= 60) throw new Refusal('Minutes and seconds are under 60.');
  const letter = before + after;
  const size = Number(degrees) + Number(minutes) / 60 + Number(seconds) / 3600;
  return {
    degrees: sign === '-' || /[SW]/.test(letter) ? -size : size,
    isLongitude: letter ? /[EW]/.test(letter) : undefined,
  };
}

/** Returns a point as people write it, such as 45.8326° N, 6.8652° E. */
export function formatLocation({ latitude, longitude }: Location): string {
  const angle = (degrees: number, [positive, negative]: string): string =>
    `${Number(Math.abs(degrees).toFixed(4))}° ${degrees < 0 ? negative : positive}`;
  return `${angle(latitude, 'NS')}, ${angle(longitude, 'EW')}`;
}
