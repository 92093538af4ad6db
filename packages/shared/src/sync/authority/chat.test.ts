import { expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { scene } from '../../testing/scenes';
import { type SimulatedPlayer, SimulatedRoom } from '../../testing/simulated-room';
import { UPDATE_WINDOW } from './seat-updates';

async function pair() {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  return { room, ada: await room.join('ada'), bob: await room.join('bob') };
}

const textsOf = ({ chat }: SimulatedPlayer) => chat.map(({ text }) => text);

/** Says the numbers from 0, slowly enough for the limit. */
async function count(room: SimulatedRoom, player: SimulatedPlayer, lines: number) {
  const texts = Array.from({ length: lines }, (_, i) => `${i}`);
  for (const text of texts) {
    room.nowMs += 1000;
    player.replica.say(text);
    await room.tick(2);
  }
  return texts;
}

test('everybody hears a line, and a joiner the last fifty, from no seat once the speaker has left', async () => {
  const { room, ada, bob } = await pair();
  const texts = await count(room, ada, 53);
  expect([textsOf(ada), textsOf(bob)]).toEqual([texts, texts]);
  expect(bob.chat[0]).toEqual({ seat: 0, name: 'ada', color: bob.roster[0].color, text: '0' });
  ada.drop();
  const cy = await room.join('cy');
  expect(textsOf(cy)).toEqual(texts.slice(3));
  expect(cy.chat[0]).toMatchObject({ seat: -1, name: 'ada' });
});

test('a player who reconnects hears what was missed and nothing twice, also after a restart', async () => {
  const { room, ada, bob } = await pair();
  const say = async (text: string) => {
    ada.replica.say(text);
    await room.until(() => textsOf(ada).includes(text));
  };
  await say('before');
  bob.drop();
  bob.replica.say('lost');
  await say('meanwhile');
  bob.connect();
  await room.drain();
  room.crash();
  for (const player of [ada, bob]) player.connect();
  await say('after');
  expect(textsOf(bob)).toEqual(['before', 'meanwhile', 'after']);
  expect(bob.refusals).toEqual([expect.stringMatching(/not sent/)]);
});

test('chat grows no queue for a frozen page, which gets the latest lines when it wakes', async () => {
  const { room, ada, bob } = await pair();
  bob.frozen = true;
  const texts = await count(room, ada, UPDATE_WINDOW + 100);
  bob.frozen = false;
  await room.until(() => textsOf(bob).includes(texts.at(-1)!));
  expect(bob.chat.length).toBeLessThanOrEqual(UPDATE_WINDOW + LIMITS.chatLines);
  expect(textsOf(bob).slice(-50)).toEqual(texts.slice(-50));
});

test('lines and pings past their rates are refused with the reason, and allowed again ten seconds later', async () => {
  const { room, ada, bob } = await pair();
  const chatter = async (times: number) => {
    for (let i = 0; i < times; i++) ada.replica.say('hello');
    for (let i = 0; i < 2 * times; i++) ada.replica.ping([1, 2, 3]);
    await room.tick(2);
    return [bob.chat.length, bob.pings.length];
  };
  expect(await chatter(11)).toEqual([10, 20]);
  expect([...new Set(ada.refusals)]).toEqual([
    'Too many lines of chat; the limit is 10 in ten seconds. Wait a moment.',
    'Too many pings; the limit is 20 in ten seconds. Wait a moment.',
  ]);
  room.nowMs += 10_000;
  expect(await chatter(1)).toEqual([11, 22]);
  expect(bob.pings[0]).toEqual([ada.replica.seat, [1, 2, 3]]);
});
