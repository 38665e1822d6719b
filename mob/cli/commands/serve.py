import click


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--demo", is_flag=True, help="Add a collection of generated pages and segmentations.")
def command(port: int, host: str, demo: bool) -> None:
    """Migrate the database and serve the site."""
    from mob.server import serve

    serve(host, port, demo)
