import click

from mob.server import serve


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--demo", is_flag=True, help="Add a collection of generated pages and segmentations.")
@click.option(
    "--processes", type=click.IntRange(1, 256), help="Web processes, with REDIS_URL.  [default: one a core, at most 4]"
)
def command(port: int, host: str, demo: bool, processes: int | None) -> None:
    serve(host, port, demo, processes)
