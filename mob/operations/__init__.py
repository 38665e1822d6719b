"""Running a site: checks at start, health, logs, metrics, and the state of the queues."""
