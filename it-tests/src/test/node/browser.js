// Opens a page in headless Chromium, and fails on closing if it threw, broke its content policy or left its server.

import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {chromium} from 'playwright-core';

export async function openConsole(server) {
  const executablePath = process.env.CHROMIUM ?? ['chromium', 'google-chrome']
    .flatMap(name => process.env.PATH.split(delimiter).map(folder => join(folder, name)))
    .find(existsSync);
  assert(executablePath, 'Put chromium on PATH, or name the browser in the CHROMIUM variable.');

  const browser = await chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']});
  const page = await browser.newPage({viewport: {width: 1200, height: 900}});
  page.setDefaultTimeout(30_000);

  const faults = [];
  page.on('pageerror', error => faults.push(error.message));
  page.on('console', message => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on('request', request => request.url().startsWith(server) || faults.push(`outside request: ${request.url()}`));
  await page.goto(server);

  return {
    page,
    sees: (selector, text) => page.locator(selector).filter({hasText: text}).waitFor(),
    async close() {
      await browser.close();
      assert.deepEqual(faults, []);
    },
  };
}
