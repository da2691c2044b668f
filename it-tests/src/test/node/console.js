// Uses the console as a person would. ConsoleIT starts the servers and passes their addresses.

import assert from 'node:assert/strict';
import {join} from 'node:path';
import {openConsole} from './browser.js';

const [server, key, origin, screenshots, pid] = process.argv.slice(2);
const {page, sees, close} = await openConsole(server);
const shoot = name => page.screenshot({path: join(screenshots, `${name}.png`), fullPage: true});

/** Types into the focused field and presses Enter on the control that is `tabs` further on. */
async function enter(text, tabs = 0) {
  await page.keyboard.insertText(text);
  for (let i = 0; i < tabs; i++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
}

async function ask(path, tabs) {
  await page.getByLabel('URL').fill('');
  await enter(origin + path, tabs);
}

await page.locator('#key:focus').waitFor();
await enter('wröng 🙂');
await sees('#trouble', 'refused that key');
await enter(key);
await page.locator('#url:focus').waitFor();

await sees('#backend', 'Cache in memory');
await sees('#trouble', '+get +set');
await sees('#trouble', 'NOPERM');
await sees('#trouble', '~omnifeed:ratelimit:*');

await ask('/article');
await sees('#outcome', /^miss in .*s\./);
await sees('#amount', /^Showing all \d+ characters/);
await sees('#text', '# Tides');
await sees('#rendered h3', /^Tides$/);
await sees('#metadata', `${origin}/article`);
await ask('/article');
await sees('#outcome', /^hit/);
await sees('#hit-ratio', '50%');
await sees('#saved', /^1$/);
await ask('/article', 2);
await sees('#outcome', /^bypass/);
await ask('/article', 3);
await sees('#outcome', /^unavailable: .*replica/); // Redis refuses this server, so the purge could not be shared.
await ask('/article');
await sees('#outcome', /^miss/);
await shoot('light');

await ask('/markup');
await sees('#text', '<img src=x onerror=alert(1)>');
await sees('#rendered', '[image: map]');
assert.equal(await page.locator('main :is(img, a, script)').count(), 0);

await ask('/long');
await sees('#amount', 'Showing 50,000 of 75,007 characters');
await page.getByRole('button', {name: 'Show more'}).click();
await sees('#amount', 'Showing all 75,007 characters');
await sees('#text', /the end$/);
assert.equal((await page.locator('#text').textContent()).length, 75_007);
await page.locator('#text').evaluate(pane => pane.scrollTo(0, 5000));
await ask('/long');
await sees('#amount', 'Showing 50,000');
assert.equal(await page.locator('#text').evaluate(pane => pane.scrollTop), 0);

await ask('/article');
await sees('#text', 'Spring tides');
await page.getByRole('button', {name: 'Outline'}).click();
await page.locator('#outline').getByRole('button', {name: 'Neaps'}).click();
await sees('#amount', 'Showing one section');
assert.doesNotMatch(await page.locator('#text').textContent(), /Spring tides/);
await page.getByLabel('Question').fill('when is the range least');
await page.keyboard.press('Enter');
await sees('#amount', 'the passages');
await sees('#rendered', 'right angles');

await page.request.post(`${server}/v1/jobs`, {headers: {Authorization: `Bearer ${key}`}, data: {url: `${origin}/article`}});
await sees('#jobs', /done1/);
await ask('/busy');
await sees('#outcome', /^rate_limited: .* You can try again in 10 min/);
await sees('#holds', new URL(origin).host);

await ask('/article');
await sees('#outcome', /^hit/);
const background = () => page.locator('body').evaluate(body => getComputedStyle(body).backgroundColor);
const light = await background();
await page.emulateMedia({colorScheme: 'dark'});
assert.notEqual(await background(), light);
await page.setViewportSize({width: 360, height: 740});
await page.waitForFunction(() => document.documentElement.scrollWidth === 360);
await shoot('phone-dark');

process.kill(Number(pid), 'SIGSTOP');
await sees('#trouble', 'has not answered for 5 seconds');
process.kill(Number(pid), 'SIGKILL');
await ask('/article');
await sees('#outcome', 'The server cannot be reached. Check that');

await close();
