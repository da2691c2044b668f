rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a working cache raises nothing
    interval: 1m
    input_series:
      - {series: 'omnifeed_requests_total{job="f",instance="a",status="ok",reason="ok",cache="miss"}', values: 0+10x60}
      - {series: 'omnifeed_requests_total{job="f",instance="a",status="ok",reason="ok",cache="hit"}', values: 0+5x60}
      - {series: 'omnifeed_requests_total{job="f",instance="a",status="error",reason="not_found",cache="miss"}', values: 0+20x60}
      - {series: 'omnifeed_cache_backend{job="f",instance="a",backend="memory"}', values: 1+0x60}
      - {series: 'omnifeed_cache_backend_errors_total{job="f",instance="b",op="get",kind="transient"}', values: 0 1+0x59}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 12m, exp_samples: []}
      - {expr: ALERTS, eval_time: 60m, exp_samples: []}

  - name: misses without one hit
    interval: 1m
    input_series:
      - {series: 'omnifeed_requests_total{job="f",instance="a",status="ok",reason="ok",cache="miss"}', values: 0+10x60}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples: [{labels: '{alertname="FetchcacheNothingIsBeingCached"}', value: 1}]

  - name: a refused grant on one replica and an outage on another
    interval: 1m
    input_series:
      - {series: 'omnifeed_cache_backend{job="f",instance="a",backend="memory"}', values: 1+0x30}
      - {series: 'omnifeed_cache_backend_errors_total{job="f",instance="a",op="probe",kind="noperm"}', values: 1+0x30}
      - {series: 'omnifeed_cache_backend_errors_total{job="f",instance="b",op="get",kind="transient"}', values: 0+2x30}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="FetchcacheLeftRedis",instance="a"}', value: 1}
          - {labels: '{alertname="FetchcacheRedisUnavailable",instance="b"}', value: 1}

  - name: half of all requests refused
    interval: 1m
    input_series:
      - {series: 'omnifeed_requests_total{job="f",instance="a",status="ok",reason="ok",cache="hit"}', values: 0+10x40}
      - {series: 'omnifeed_requests_total{job="f",instance="a",status="error",reason="overloaded",cache="miss"}', values: 0+10x40}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="FetchcacheFetchesFailing"}', value: 1}
          - {labels: '{alertname="FetchcacheOverloaded"}', value: 1}
