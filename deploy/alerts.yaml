groups:
  - name: fetchcache
    rules:
      # Requests succeed whether or not the cache works, so this is the one failure that nobody would report.
      - alert: FetchcacheNothingIsBeingCached
        expr: |
          sum by (job) (increase(omnifeed_requests_total{status="ok", cache="miss"}[30m])) > 100
          unless sum by (job) (increase(omnifeed_requests_total{cache="hit"}[30m])) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Nothing is being cached, so every request reaches its origin.
          action: Run `fetchcache doctor`, and check the lifetimes and size limits.

      - alert: FetchcacheLeftRedis
        expr: |
          omnifeed_cache_backend{backend="memory"} == 1
          and on (job, instance) omnifeed_cache_backend_errors_total{kind=~"noperm|other"} > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} gave up on Redis and caches for itself until it restarts."
          action: Its ERROR line names the refused command and the grant. Fix that, then restart it.

      - alert: FetchcacheRedisUnavailable
        expr: sum by (job, instance) (increase(omnifeed_cache_backend_errors_total{kind="transient"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps failing to use Redis, so replicas do not share fetches."
          action: Check that Redis is up and has memory. It is used again without a restart.

      - alert: FetchcacheFetchesFailing
        expr: |
          sum by (job) (rate(omnifeed_requests_total{status="error", reason!~"invalid_request|not_found|unsupported_type"}[15m]))
          / sum by (job) (rate(omnifeed_requests_total[15m])) > 0.25
          and sum by (job) (increase(omnifeed_requests_total[15m])) > 20
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: More than a quarter of requests fail.
          action: Split omnifeed_requests_total by reason.

      - alert: FetchcacheOverloaded
        expr: sum by (job, instance) (increase(omnifeed_requests_total{reason="overloaded"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps refusing requests at its own limits."
          action: Add a replica, or give this one more heap.
