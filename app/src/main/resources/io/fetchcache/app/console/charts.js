// Three live charts.

import {count, duration, element, percent, timeOfDay} from './view.js';

const POINTS = 150;
const HEIGHT = 120;
const MIN_SPAN_SECONDS = 60;

const colour = name => () => getComputedStyle(document.documentElement).getPropertyValue(name);

let charts;

/** Adds a point to each chart. A value of null leaves a gap. */
export function plot({hitRatio, saved, hitLatency, fetchLatency}) {
  charts ??= {
    hits: chart('hit-chart', 1, percent, {range: [0, 1]}),
    saved: chart('saved-chart', 1, count, {range: (_, least, most) => [0, Math.max(4, Math.ceil(most * 1.1))]}),
    latency: chart('latency-chart', 2, duration, {distr: 3, range: [0.001, 100_000]}),
  };
  charts.hits(hitRatio);
  charts.saved(saved);
  charts.latency(hitLatency, fetchLatency);
}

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
    scales: {x: {range: (_, first, last) => [Math.min(first, last - MIN_SPAN_SECONDS), last]}, y: scale},
    series: [{}, ...series],
    axes: [
      {...axis, size: 24, space: 80, values: (_, times) => times.map(time => timeOfDay(time * 1000))},
      {...axis, size: 60, space: 24, values: (_, values) => values.map(format), ...(scale.distr && {splits: [0.01, 1, 100, 10_000], filter: (_, all) => all})},
    ],
  }, data, holder);
  new ResizeObserver(() => plot.setSize({width: holder.clientWidth, height: HEIGHT})).observe(holder);

  return (...values) => {
    [Date.now() / 1000, ...values].forEach((value, i) => data[i] = [...data[i], value].slice(-POINTS));
    plot.setData(data);
  };
}
