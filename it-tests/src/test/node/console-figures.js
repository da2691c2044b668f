// Sends mixed traffic through nginx, and checks that the console, /metrics and the origin all count the same.

import assert from 'node:assert/strict';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {openConsole} from './browser.js';

const [balancer, key, pids, ...replicas] = process.argv.slice(2);

let originRequests = 0;
let failing = false;
let release;
const released = new Promise(resolve => release = resolve);
const site = createServer(async (request, response) => {
  originRequests++;
  if (request.url === '/slow') await released;
  const status = request.url.startsWith('/missing') ? 404 : failing ? 429 : 200;
  response.writeHead(status, {'Content-Type': 'text/plain', ...(failing && {'Retry-After': '600'})}).end('Some text.');
}).listen(0, '127.0.0.1');
await once(site, 'listening');
const origin = `http://127.0.0.1:${site.address().port}`;

// With the console's header, so that the balancer sends all of it to the replica that the console shows.
const headers = {Authorization: `Bearer ${key}`, 'X-Fetchcache-Console': '1'};
const get = async url => (await fetch(url, {headers})).json();
const read = path => get(`${balancer}/v1/fetch?url=${origin}${path}`);
const submit = async path =>
  (await fetch(`${balancer}/v1/jobs`, {method: 'POST', headers, body: JSON.stringify({url: origin + path})})).json();
const times = (number, act) => Promise.all(Array.from({length: number}, (_, i) => act(i)));

const {page, sees, close} = await openConsole(balancer);
await page.locator('#key').fill(key);
await page.keyboard.press('Enter');
const shows = (selector, value) => sees(selector, new RegExp(`^${value}$`));

await times(11, () => read('/good'));
await times(40, i => read(`/missing/${i}`));
await shows('#failed', 40);
await shows('#hit-ratio', '20%');
await shows('#saved', 10);

const jobs = await times(20, () => submit('/slow'));
release();
assert.equal((await get(`${balancer}/v1/jobs/${jobs[0].id}?wait=30`)).state, 'done');
await get(`${balancer}/v1/jobs/${(await submit('/missing/job')).id}?wait=30`);
await shows('#saved', 10 + 19);
await sees('#failures', new RegExp(`job${origin}/missing/jobnot_found.*?sThe site answered 404`));

// The page has expired by now, or soon will. Its host then says to wait, so one request buys many stale copies.
failing = true;
while ((await read('/good')).metadata.cache !== 'stale') await page.waitForTimeout(100);
await times(29, () => read('/good'));
await page.getByLabel('URL').fill(`${origin}/good`);
for (let i = 0; i < 4; i++) {
  await page.keyboard.press('Enter');
  await sees('#outcome', /^stale/);
}

const {instance} = await get(`${balancer}/console/status`);
const statuses = await Promise.all(replicas.map(replica => get(`${replica}/console/status`)));
const shown = replicas[statuses.findIndex(status => status.instance === instance)];
assert.deepEqual(statuses.filter(status => status.instance !== instance).map(status => status.totals.requests), [0]);

const metrics = (await (await fetch(`${shown}/metrics`)).text()).split('\n');
const metric = (name, label = '') => metrics
  .filter(line => line.split(/[{ ]/)[0] === name && line.includes(label))
  .reduce((sum, line) => sum + Number(line.split(' ').pop()), 0);
const requests = metric('omnifeed_requests_total');
const hits = metric('omnifeed_requests_total', 'cache="hit"');
const saved = metric('omnifeed_requests_saved');

assert.equal(saved, requests + 19 - originRequests);
assert.equal(metric('omnifeed_cache_stale_total'), 34);
await shows('#requests', requests.toLocaleString('en'));
await shows('#hits', hits.toLocaleString('en'));
await shows('#hit-ratio', `${Math.round(100 * hits / requests)}%`);
await shows('#saved', saved.toLocaleString('en'));
await shows('#failed', metric('omnifeed_requests_total', 'status="error"'));
await shows('#reasons', `not_found: ${metric('omnifeed_requests_total', 'reason="not_found"')}`);
await sees('#jobs', `submitted${metric('omnifeed_jobs_submitted_total')}joined${metric('omnifeed_jobs_joined_total')}`);

await page.getByRole('button', {name: 'Purge'}).click();
await sees('#outcome', /^Purged/);

for (const pid of pids.split(',')) process.kill(Number(pid), 'SIGKILL');
await sees('#trouble', 'A proxy answered 502 in place of the server');

await close();
site.close();
site.closeAllConnections();
