"""What a browser would send for a form that a page shows."""

import lxml.html


def opened_form(client, address):
    """The values of the page's form that carries what it showed, by name."""
    (form,) = lxml.html.fromstring(client.get(address).text).xpath("//form[.//input[@id='id_shown']]")
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value.removeprefix("\n").replace("\n", "\r\n"))
    return values
