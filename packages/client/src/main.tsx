import { dropForgottenSecret, secretInAddress } from './session/address';
import { recentWorlds } from './session/worlds';

dropForgottenSecret((secret) => recentWorlds.findByLink(secret) !== undefined);
const secret = secretInAddress();
const [stage, ui] = ['stage', 'ui'].map((id) => document.getElementById(id) as HTMLElement);

// The secret is the fragment, so following the link of another world loads no new page by itself.
addEventListener('popstate', () => secretInAddress() !== secret && location.reload());
// A page that Back brings out of the browser's cache has lost its line, and shows an old list.
addEventListener('pageshow', (event) => event.persisted && location.reload());

// Apart, so that the home page comes without the renderer.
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
