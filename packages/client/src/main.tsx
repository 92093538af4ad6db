import { dropForgottenSecret, secretInAddress } from './session/address';
import { recentWorlds } from './session/worlds';

dropForgottenSecret((secret) => recentWorlds.findByLink(secret) !== undefined);
const secret = secretInAddress();
const [stage, ui] = ['stage', 'ui'].map((id) => document.getElementById(id) as HTMLElement);

// The secret is the URL's fragment, so the browser loads no new page when a link to another world is followed.
addEventListener('popstate', () => secretInAddress() !== secret && location.reload());
// A page restored from the back/forward cache has lost its connection, and its list of worlds is out of date.
addEventListener('pageshow', (event) => event.persisted && location.reload());

// The two pages are separate bundles, so that the home page loads without the renderer.
(secret
  ? import('./world-page').then(({ showWorld }) => showWorld(stage, ui, secret))
  : import('./home/home-page').then(({ showHome }) => showHome(stage, ui))
).catch((error: unknown) => {
  ui.replaceChildren(
    Object.assign(document.createElement('p'), {
      className: 'page-message',
      role: 'alert',
      textContent: 'Spillway did not load. Reload the page to try again.',
    }),
  );
  reportError(error);
});
