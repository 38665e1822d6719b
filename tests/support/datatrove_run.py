"""A pipeline in the current folder: `python -m tests.support.datatrove_run local|ray READER`."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from datatrove.executor import LocalPipelineExecutor, RayPipelineExecutor
from datatrove.pipeline.readers import WarcReader
from datatrove.pipeline.writers import JsonlWriter

from pageseg.corpus.datatrove_steps import MainTextExtractor, PageReader


@contextmanager
def ray_on_loopback():
    """A Ray of its own, which asks nothing of any other host."""
    # Its sockets' paths must be short.
    with tempfile.TemporaryDirectory(prefix="ray", dir="/tmp") as home:
        # Without this file, Ray asks the clouds' metadata addresses where it runs, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        # With clusters on, it replaces 127.0.0.1 with the address from which it would reach a public DNS server.
        os.environ.update(HOME=home, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
        assert "ray" not in sys.modules
        import ray

        assert ray.util.get_node_ip_address() == "127.0.0.1"
        ray.init(
            address="local",
            _node_ip_address="127.0.0.1",
            include_dashboard=False,
            num_cpus=2,
            num_gpus=0,
            resources={"TPU": 0},
            object_store_memory=80 * 2**20,
            _temp_dir=home,
        )
        try:
            yield
        finally:
            ray.shutdown()


if __name__ == "__main__":
    executor, reader = sys.argv[1:]
    here = Path.cwd()
    pipeline = [
        {"PageReader": PageReader, "WarcReader": WarcReader}[reader](str(here / "crawl")),
        MainTextExtractor(format="markdown", chunks=400, templates=here / "templates.json"),
        JsonlWriter(str(here / "out")),
    ]
    settings = {"tasks": 2, "workers": 2, "logging_dir": str(here / "logs")}
    if executor == "local":
        LocalPipelineExecutor(pipeline, **settings).run()
    else:
        with ray_on_loopback():
            RayPipelineExecutor(pipeline, mem_per_cpu_gb=0.25, **settings).run()
