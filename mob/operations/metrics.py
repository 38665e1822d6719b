"""Metrics for Prometheus. Requests are this machine's, and the rest is the whole site's."""

import os
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, disable_created_metrics, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from mob.operations import health
from mob.operations.queues import queue_states

disable_created_metrics()

_REQUESTS = Counter("mob_requests", "Requests answered.", ["method", "route", "status"], registry=None)
_SECONDS = Histogram(
    "mob_request_seconds",
    "Time to answer a request.",
    ["method", "route"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
    registry=None,
)
_QUEUE_GAUGES = {
    "mob_queue_waiting": ("waiting", "Jobs or best segmentations that wait."),
    "mob_queue_running": ("running", "Jobs that run."),
    "mob_queue_failed": ("failed", "Jobs that failed, and were not retried."),
    "mob_queue_overdue_seconds": ("overdue_seconds", "How long the oldest waiting work has been due."),
    "mob_queue_has_worker": ("is_attended", "1 if a worker took the queue's work in the last 30 s."),
}


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _REQUESTS.labels(method, route, status).inc()
    _SECONDS.labels(method, route).observe(seconds)


def exposition() -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)
    else:
        registry.register(_REQUESTS)
        registry.register(_SECONDS)
    registry.register(_SiteState())
    return generate_latest(registry)


class _SiteState(Collector):
    def collect(self) -> Iterator[Metric]:
        states = health.states()
        up = GaugeMetricFamily("mob_up", "1 if this part of the site is well.", labels=["part"])
        for part, state in states.items():
            up.add_metric([part], state == "ok")
        yield up
        queues = queue_states() if states["database"] == "ok" else []
        for name, (attribute, description) in _QUEUE_GAUGES.items():
            gauge = GaugeMetricFamily(name, description, labels=["queue"])
            for queue in queues:
                gauge.add_metric([queue.name], getattr(queue, attribute))
            yield gauge
