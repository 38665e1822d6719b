import click


def agrees(question: str) -> bool:
    """No, also where nobody is there to answer."""
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        click.echo(err=True)
        return False
