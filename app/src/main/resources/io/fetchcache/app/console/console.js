// Starts the console, asks for the key when the server wants one, and keeps the status current.

import {call, hasKey, useKey} from './api.js';
import {showTraffic} from './charts.js';
import {startReader} from './reader.js';
import {count, element, showPairs, showText} from './view.js';

const REFRESH_MILLISECONDS = 2000;

let nextRefresh;

async function refresh() {
  clearTimeout(nextRefresh);
  try {
    showStatus(await call('GET', 'console/status'));
  } catch (error) {
    if (error.status === 401) return askForKey();
    showText('backend', 'Not connected');
    showTrouble({title: 'The server is not answering', cause: error.message, fix: 'This page reconnects by itself.'});
  }
  nextRefresh = setTimeout(refresh, REFRESH_MILLISECONDS);
}

function askForKey() {
  showText('backend', 'Locked');
  showTrouble(null);
  element('unlocked').hidden = true;
  element('key-form').hidden = false;
  if (hasKey()) showText('key-hint', 'The server refused that key. It is the value of OMNIFEED_API_KEY.');
  element('key').focus();
}

function showStatus({instance, version, backend, trouble, traffic, held_hosts: holds, jobs}) {
  if (element('unlocked').hidden) {
    element('key-form').hidden = true;
    element('unlocked').hidden = false;
    element('url').focus();
  }
  showText('version', version);
  showText('backend', backend === 'off' ? 'Cache off' : `Cache in ${backend}`);
  showTrouble(trouble);
  showTraffic(instance, traffic);
  showPairs('holds', holds.map(({host, seconds}) => [host, `${count(seconds)} s left`]));
  element('no-holds').hidden = holds.length > 0;
  showPairs('jobs', Object.entries(jobs).map(([name, number]) => [name, count(number)]));
}

function showTrouble(trouble) {
  element('trouble').hidden = !trouble;
  element('backend').classList.toggle('alarm', Boolean(trouble));
  showText('trouble-title', trouble?.title ?? '');
  showPairs('trouble-details', trouble ? [['Cause', trouble.cause], ['Fix', trouble.fix]] : []);
}

element('key-form').addEventListener('submit', event => {
  event.preventDefault();
  useKey(element('key').value);
  element('key').value = '';
  refresh();
});
startReader();
refresh();
