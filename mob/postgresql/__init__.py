"""PostgreSQL, reached directly or through a pooler such as PgBouncer.

A pooler refuses start-up options, and may run each transaction in another session, so nothing here rests on one.
"""
