// Three live charts, drawn from the differences between successive status samples.

import {count, duration, element, showText} from './view.js';

const POINTS = 150;
const HEIGHT = 150;
const SHORTEST_SPAN_SECONDS = 60;

const percent = ratio => ratio == null ? '–' : `${Math.round(ratio * 100)}%`;
const ratio = (part, whole) => whole > 0 ? part / whole : null;
const colour = name => () => getComputedStyle(document.documentElement).getPropertyValue(name);

let charts;
let previous;

/** Adds one sample of the replica's running totals. */
export function showTraffic(instance, totals) {
  charts ??= {
    hits: chart('hit-chart', 1, percent, {range: [0, 1]}),
    saved: chart('saved-chart', 1, count, {range: (_, least, most) => [0, Math.max(4, Math.ceil(most * 1.1))]}),
    latency: chart('latency-chart', 2, duration, {distr: 3, range: [0.001, 100_000]}),
  };
  const overall = summarise(totals);
  showText('hit-ratio', percent(overall.hitRatio));
  showText('saved', count(totals.hits));
  showText('hit-latency', duration(overall.hitLatency));
  showText('miss-latency', duration(overall.fetchLatency));

  // Behind a balancer, or after a restart, the totals are another process's and their difference means nothing.
  const before = previous?.instance === instance ? previous.totals : totals;
  previous = {instance, totals};
  const recent = summarise(Object.fromEntries(Object.keys(totals).map(name => [name, totals[name] - before[name]])));
  charts.hits(recent.hitRatio);
  charts.saved(totals.hits);
  charts.latency(recent.hitLatency, recent.fetchLatency);
}

const summarise = ({hits, hit_us: hitMicros, fetches, fetch_us: fetchMicros}) => ({
  hitRatio: ratio(hits, hits + fetches),
  hitLatency: ratio(hitMicros / 1000, hits),
  fetchLatency: ratio(fetchMicros / 1000, fetches),
});

/** Makes a chart, and returns the function that adds a point to each of its series. */
function chart(id, seriesCount, format, scale) {
  const holder = element(id);
  const axis = {stroke: colour('--muted'), grid: {stroke: colour('--line'), width: 1}, ticks: {show: false}};
  const series = ['--first-series', '--second-series'].slice(0, seriesCount)
    .map(name => ({stroke: colour(name), width: 2, spanGaps: true, points: {show: true, size: 4, fill: colour(name)}}));
  const data = [[], ...series.map(() => [])];
  const plot = new uPlot({
    width: holder.clientWidth,
    height: HEIGHT,
    legend: {show: false},
    cursor: {show: false},
    scales: {x: {range: (_, first, last) => [Math.min(first, last - SHORTEST_SPAN_SECONDS), last]}, y: scale},
    series: [{}, ...series],
    axes: [
      {...axis, size: 24, space: 80, values: (_, times) => times.map(time => new Date(time * 1000).toLocaleTimeString('en-GB'))},
      {...axis, size: 60, space: 24, values: (_, values) => values.map(format), ...(scale.distr && {splits: [0.01, 1, 100, 10_000], filter: (_, all) => all})},
    ],
  }, data, holder);
  new ResizeObserver(() => plot.setSize({width: holder.clientWidth, height: HEIGHT})).observe(holder);

  return (...values) => {
    [Date.now() / 1000, ...values].forEach((value, i) => data[i] = [...data[i], value].slice(-POINTS));
    plot.setData(data);
  };
}
