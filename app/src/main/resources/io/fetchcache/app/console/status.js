// Shows one status of the replica: its figures, latest requests, failures, held hosts and jobs.

import {plot} from './charts.js';
import {count, duration, element, node, percent, showNodes, showPairs, showText, timeOfDay} from './view.js';

const WAYS_IN = {self: 'loader', jobs: 'job', rest: 'REST', mcp: 'MCP'};

let previous;

export function showStatus(status) {
  const {totals, latest, failures, held_hosts: holds, jobs} = status;
  showText('version', status.version);
  showText('backend', status.backend === 'off' ? 'Cache off' : `Cache in ${status.backend}`);
  showText('instance', status.instance);
  showFigures(status);

  const reasons = Object.entries(totals.failures).sort(([, one], [, other]) => other - one);
  const failed = reasons.reduce((sum, [, number]) => sum + number, 0);
  showText('failed', count(failed));
  element('failed').classList.toggle('failed', failed > 0);
  showText('reasons', reasons.map(([reason, number]) => `${reason}: ${count(number)}`).join(', '));
  showRows('failures', failures.flatMap(failure => [row(failure), causeRow(failure)]));
  showRows('latest', latest.map(row));

  showPairs('holds', holds.map(({host, seconds}) => [host, `${duration(seconds * 1000)} left`]));
  element('no-holds').hidden = holds.length > 0;
  showPairs('jobs', Object.entries(jobs).map(([name, number]) => [name, count(number)]));
}

function showFigures({instance, totals: {requests, hits, saved}, hit_timing: hit, fetch_timing: fetched}) {
  const now = {requests, hits, timedHits: hit.count, hitNanos: hit.nanos, fetches: fetched.count, fetchNanos: fetched.nanos};
  const overall = summarise(now);
  showText('hit-ratio', percent(overall.hitRatio));
  showText('hits', count(hits));
  showText('requests', count(requests));
  showText('saved', count(saved));
  showText('hit-latency', duration(overall.hitLatency));
  showText('miss-latency', duration(overall.fetchLatency));

  // After a restart the totals are another process's, and their difference means nothing.
  const before = previous?.instance === instance ? previous.now : now;
  previous = {instance, now};
  plot({saved, ...summarise(Object.fromEntries(Object.keys(now).map(name => [name, now[name] - before[name]])))});
}

const ratio = (part, whole) => whole > 0 ? part / whole : null;

const summarise = ({requests, hits, timedHits, hitNanos, fetches, fetchNanos}) => ({
  hitRatio: ratio(hits, requests),
  hitLatency: ratio(hitNanos / 1e6, timedHits),
  fetchLatency: ratio(fetchNanos / 1e6, fetches),
});

function showRows(id, rows) {
  showNodes(id, rows);
  element(id).closest('table').hidden = rows.length === 0;
  element(`no-${id}`).hidden = rows.length > 0;
}

const row = ({time, tenant, url, nanos, outcome, reason}) => node('tr', {},
  node('td', {}, timeOfDay(time)),
  node('td', {}, WAYS_IN[tenant] ?? tenant),
  node('td', {className: 'url'}, url),
  node('td', {className: reason ? 'failed' : ''}, reason ?? outcome),
  node('td', {className: 'number'}, duration(nanos / 1e6)));

const causeRow = ({url, cause}) =>
  node('tr', {}, node('td', {className: 'cause muted', colSpan: 5}, cause.replace(`${url} answered`, 'The site answered')));
