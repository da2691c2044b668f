// Uses the console in headless Chromium as a person would. ConsoleIT starts the servers and passes their addresses.

import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {chromium} from 'playwright-core';

const [server, key, origin, screenshots] = process.argv.slice(2);

const executablePath = process.env.CHROMIUM ?? ['chromium', 'google-chrome']
  .flatMap(name => process.env.PATH.split(delimiter).map(folder => join(folder, name)))
  .find(existsSync);
assert(executablePath, 'Put chromium on PATH, or name the browser in the CHROMIUM variable.');

const browser = await chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']});
const page = await browser.newPage({viewport: {width: 1200, height: 900}});
page.setDefaultTimeout(60_000);

const faults = [];
page.on('pageerror', error => faults.push(error.message));
page.on('console', message => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
page.on('request', request => request.url().startsWith(server) || faults.push(`outside request: ${request.url()}`));

const sees = (selector, text) => page.locator(selector).filter({hasText: text}).waitFor();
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

await page.goto(server);
await page.locator('#key:focus').waitFor();
await enter('wröng 🙂');
await sees('#key-hint', 'refused that key');
await enter(key);
await page.locator('#url:focus').waitFor();

await sees('#backend', 'Cache in memory');
await sees('#trouble', '+get +set');
await sees('#trouble', 'NOPERM');

await ask('/article');
await sees('#outcome', /^miss in .*s, [\d,]+ characters/);
await sees('#text', 'Spring tides');
await sees('#metadata', `${origin}/article`);
await ask('/article');
await sees('#outcome', /^hit/);
await sees('#hit-ratio', '50%');
await sees('#saved', /^1$/);
await ask('/article', 2);
await sees('#outcome', /^bypass/);
await ask('/article', 3);
await sees('#outcome', /^Purged/);
await ask('/article');
await sees('#outcome', /^miss/);
await shoot('light');

await ask('/markup');
await sees('#text', '<img src=x onerror=alert(1)>');
assert.equal(await page.locator('main img').count(), 0);

await ask('/long');
await page.getByRole('button', {name: 'Show more'}).click();
await sees('#text', /the end$/);
assert.equal((await page.locator('#text').textContent()).length, 150_007);

await page.request.post(`${server}/v1/jobs`, {headers: {Authorization: `Bearer ${key}`}, data: {url: `${origin}/article`}});
await sees('#jobs', /done1/);
await ask('/busy');
await sees('#outcome', /^rate_limited: /);
await sees('#holds', new URL(origin).host);

await ask('/article');
await sees('#outcome', /^hit/);
const background = () => page.locator('body').evaluate(body => getComputedStyle(body).backgroundColor);
const light = await background();
await page.emulateMedia({colorScheme: 'dark'});
assert.notEqual(await background(), light);
await page.setViewportSize({width: 360, height: 740});
await sees('#saved', /^4$/);
assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
await shoot('phone-dark');

await browser.close();
assert.deepEqual(faults, []);
