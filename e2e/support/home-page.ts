import type { Tab } from './tab';

/** Returns the text of each world's card on the home page, such as "Pond: Yours". */
export const cardsOf = (tab: Tab) =>
  tab.page.$$eval('.home li', (all) => all.map((card) => card.innerText.split(/\n+/).join(': ').trim()));
