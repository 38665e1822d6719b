"""Work queues, gold checks, weighted consensus and review."""
