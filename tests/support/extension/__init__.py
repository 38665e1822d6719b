"""The real extension in real browsers. Both drivers offer the same steps, so that one test runs in each."""
