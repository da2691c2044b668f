// Starts the console, asks for the key when the server wants one, and keeps the status current.

import {call, hasKey, useKey} from './api.js';
import {startReader} from './reader.js';
import {showStatus} from './status.js';
import {element, showPairs, showText, timeOfDay} from './view.js';

const REFRESH_MILLISECONDS = 2000;
const TIMEOUT_SECONDS = 5;

let nextRefresh;
let lastAnswered;

async function refresh() {
  try {
    const status = await call('GET', 'console/status', {}, TIMEOUT_SECONDS);
    lastAnswered = Date.now();
    unlock();
    showStatus(status);
    showTrouble(status.trouble);
    element('figures').classList.remove('outdated');
  } catch (error) {
    if (error.status === 401) return askForKey();
    showDisconnected(error);
  }
  clearTimeout(nextRefresh);
  nextRefresh = setTimeout(refresh, REFRESH_MILLISECONDS);
}

function unlock() {
  if (!element('unlocked').hidden) return;
  element('key-form').hidden = true;
  element('unlocked').hidden = false;
  element('url').focus();
}

function askForKey() {
  showText('backend', 'Locked');
  showTrouble(hasKey() && {
    title: 'The server refused that key',
    cause: 'It is not the key that the server was started with.',
    fix: 'Enter the value of OMNIFEED_API_KEY from the server\'s environment.',
  });
  element('unlocked').hidden = true;
  element('key-form').hidden = false;
  element('key').focus();
}

function showDisconnected({code, message, advice = ''}) {
  const age = lastAnswered ? ` The figures below are from ${timeOfDay(lastAnswered)}.` : '';
  showText('backend', 'Not connected');
  showTrouble({
    title: code ? 'The server refuses this page' : 'The server is not answering',
    cause: message + age,
    fix: `${advice} This page reconnects by itself.`,
  });
  element('figures').classList.add('outdated');
}

function showTrouble(trouble) {
  element('trouble').hidden = !trouble;
  element('backend').classList.toggle('alarm', Boolean(trouble));
  showText('trouble-title', trouble ? trouble.title : '');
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
