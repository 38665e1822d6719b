import subprocess


def typeset(folder, tables, preamble=""):
    """The text of the PDF that pdfLaTeX makes of the tables, with only the packages that they ask for."""
    packages = {
        line[len("% Needs ") : -1] for table in tables for line in table.splitlines() if r"% Needs \use" in line
    }
    for number, table in enumerate(tables):
        (folder / f"table{number}.tex").write_text(table, "utf-8")
    body = "".join(rf"\input{{table{number}}}\clearpage" for number in range(len(tables)))
    start = rf"\documentclass{{article}}\pdfpagewidth=80cm{''.join(packages)}{preamble}\tracinglostchars=3"
    (folder / "paper.tex").write_text(rf"{start}\begin{{document}}{body}\end{{document}}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    return subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], cwd=folder, text=True)
