/** Shows join codes and QR codes large enough for a projector. */
import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { encode } from 'uqr';
import { isThisComputerOnly } from '../../session/address';
import type { TimedCode } from '../../session/share-links';
import { formatTimeLeft } from '../../text/wording';
import { IconButton, usePolled } from '../widgets/controls';
import { Dialog } from '../widgets/dialog';

interface Props {
  title: string;
  base: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function ProjectorDialog({ title, base, onClose, children }: Props): JSX.Element {
  return (
    <Dialog label={title} class="board" onClose={onClose}>
      <IconButton icon={X} label="Close" onClick={onClose} />
      <h2>
        <bdi>{title}</bdi>
      </h2>
      {children}
      <LocalWarning base={base} />
    </Dialog>
  );
}

export function LocalWarning({ base }: { base: string }): JSX.Element | null {
  return isThisComputerOnly(base) ? (
    <p class="warning">
      This address works on this computer only. To let others in, start Spillway with <code>--lan</code>.
    </p>
  ) : null;
}

/**
 * Says where to type a code. The address keeps its scheme if that is plain http, because a browser may try https first.
 */
export function JoinInstructions({ base }: { base: string }): JSX.Element {
  return (
    <p class="directions">
      Go to <b>{base.replace(/^https:\/\//, '')}</b> and type
    </p>
  );
}

/**
 * Shows a join code and its time left, and the QR code of `link` if one is given. The link does not expire, so its QR
 * code is hidden when the join code does.
 */
export function CodeAndTime({ code, link }: { code: TimedCode; link?: string }): JSX.Element {
  usePolled(Date.now, 1000);
  const leftMs = code.endsAtMs - Date.now();
  return (
    <>
      <p class="join-code">
        {leftMs > 0 ? <b>{code.code}</b> : <s>{code.code}</s>}
        <span>
          {leftMs > 0
            ? `To ${code.role === 'edit' ? 'edit' : 'look'} · ${formatTimeLeft(leftMs)}`
            : 'This code has run out'}
        </span>
      </p>
      {link && leftMs > 0 && <QrCode link={link} />}
    </>
  );
}

export function QrCode({ link }: { link: string }): JSX.Element {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(link, { ecc: 'M', border: 4 });
    const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size, path: squares.join('') };
  }, [link]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={path} />
    </svg>
  );
}
