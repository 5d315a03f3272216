"""Pictures and tables: `chart` and `results` from records, `diagram` from an SVG."""

from html import escape
from pathlib import Path
from xml.etree import ElementTree

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from ..model import BookError
from ..model.arithmetic import evaluate, formatted
from ..model.files import read_text
from ..model.records import Record
from ..model.shapes import SETS, of_variant
from .blocks import Block, html, split
from .maps import shape_map
from .recorded import Reader, number

Cases = dict[str, list[Record]]
Column = tuple[str, str, str]  # A metric, its heading and its format.


def table(cases: Cases, columns: list[Column]) -> str:
    headings = "".join(f'<th scope="col">{escape(c[1])}</th>' for c in columns)
    lines = [f"<thead><tr><td></td>{headings}</tr></thead>"]
    for case, rows in cases.items():
        if len(cases) > 1:
            span = len(columns) + 1
            lines.append(
                f'<tr class="case"><td colspan="{span}">{escape(case)}</td></tr>'
            )
        for row in rows:
            cells = "".join(
                f"<td>{formatted(row[metric], spec) if metric in row else '–'}</td>"
                for metric, _, spec in columns
            )
            lines.append(
                f'<tr><th scope="row">{escape(row["variant"])}</th>{cells}</tr>'
            )
    return f'<div class="scrolls"><table class="results">{"".join(lines)}</table></div>'


def bars(cases: Cases, column: Column) -> str:
    """A table whose cells hold bars, so that it reflows and can be read aloud."""
    metric, label, spec = column
    longest = max(number(row, metric) for rows in cases.values() for row in rows) or 1
    lines = [f"<caption>{escape(label)}</caption>"]
    for case, rows in cases.items():
        if len(cases) > 1:
            lines.append(f'<tr class="case"><td colspan="2">{escape(case)}</td></tr>')
        for row in rows:
            kind = "bar baseline" if row.get("baseline") else "bar"
            share = row[metric] / longest
            lines.append(
                f'<tr><th scope="row">{escape(row["variant"])}</th><td>'
                f'<span class="{kind}" style="--share: {share:.4f}"></span>'
                f"{formatted(row[metric], spec)}</td></tr>"
            )
    return f'<table class="bars">{"".join(lines)}</table>'


class Results(Block):
    required_arguments = 1
    has_content = True
    kind = "Table"
    option_spec = dict.fromkeys(["variants", "columns"], directives.unchanged)

    def build(self) -> list[nodes.Node]:
        self.reader = Reader(self.env)
        variants = split(self.options.get("variants", ""))
        cases = {
            self.reader.resolve(name)[1]: self.reader.rows(name, variants)
            for name in split(self.arguments[0])
        }
        figure = self.figure(self.kind, html(self.draw(cases)))
        figure += nodes.paragraph("", "", self.reader.provenance())
        return [figure]

    def need(self, option: str) -> str:
        if option not in self.options:
            raise BookError(f"This {self.name} needs the option :{option}:.")
        return str(self.options[option])

    def draw(self, cases: Cases) -> str:
        columns = []
        for column in split(self.need("columns")):
            if column.count("|") != 2:
                raise BookError(f"'{column}' is not METRIC | HEADING | FORMAT.")
            metric, heading, spec = map(str.strip, column.split("|"))
            if not any(metric in row for rows in cases.values() for row in rows):
                raise BookError(f"No row has the metric '{metric}'.")
            columns.append((metric, heading, spec))
        return table(cases, columns)


class Chart(Results):
    kind = "Figure"
    option_spec = dict.fromkeys(
        [
            *("kind", "variants", "metric", "label", "format"),
            *("x", "x-label", "x-unit", "scale", "memory-roof", "compute-roof"),
        ],
        directives.unchanged,
    )

    def column(self) -> Column:
        return (
            self.need("metric"),
            self.need("label"),
            self.options.get("format", ".4g"),
        )

    def draw_map(self, address: str) -> str:
        chapter, name = self.reader.resolve(address)
        if name not in SETS:
            raise BookError(f"A map is of {' or '.join(SETS)}, not of '{name}'.")
        rows = self.reader.open(chapter, name)["results"]
        return shape_map(SETS[name], of_variant(rows, self.need("variants")))

    def draw(self, cases: Cases) -> str:
        kind = self.options.get("kind", "bars")
        if kind == "bars":
            return bars(cases, self.column())

        if kind == "map":
            return "".join(map(self.draw_map, split(self.arguments[0])))

        from . import plots  # Matplotlib takes a second to load.

        if kind == "line":
            columns = [(self.need("x"), self.need("x-label"), ",.10g"), self.column()]
            in_bytes = self.options.get("x-unit") == "bytes"
            plot = plots.lines(cases, columns, self.options.get("scale", ""), in_bytes)
        elif kind == "roofline":
            columns = [
                ("flop_per_byte", "Arithmetic intensity, FLOP per byte", ".3g"),
                ("tflop_per_s", "TFLOP/s", ".3g"),
            ]
            memory, compute = (
                evaluate(self.need(roof), self.reader.look_up)[0]
                for roof in ("memory-roof", "compute-roof")
            )
            plot = plots.roofline(cases, columns, memory, compute)
        elif kind == "timeline":
            lengths = [row["median_ms"] for rows in cases.values() for row in rows]
            spec = ".2f" if min(lengths) >= 0.1 else ".4f"
            columns = [
                ("start_ms", "Start, ms", spec),
                ("median_ms", "Length, ms", spec),
            ]
            plot = plots.timeline(cases)
        else:
            raise BookError(f"'{kind}' is not bars, map, line, roofline or timeline.")

        name = f"{self.env.docname}-{self.env.new_serialno('plot')}"
        label = f"A {kind} chart of {', '.join(cases)}. Its numbers follow."
        numbers = (
            f"<details><summary>The numbers</summary>{table(cases, columns)}</details>"
        )
        return plots.inline_svg(plot, name, label) + numbers


class Diagram(Block):
    required_arguments = 1
    has_content = True

    def build(self) -> list[nodes.Node]:
        path = Path(self.env.relfn2path(self.arguments[0])[1])
        self.env.note_dependency(str(path))
        text = read_text(path)
        try:
            root = ElementTree.fromstring(text)
        except ElementTree.ParseError as error:
            raise BookError(f"{path.name} is not valid SVG: {error}.") from error
        if not (root.findtext("{*}title") and root.findtext("{*}desc")):
            raise BookError(
                f"{path.name} needs a <title> and a <desc> as its alt text."
            )
        attributes = text[text.index("<svg") + len("<svg") :]
        return [
            self.figure("Figure", html(f'<svg class="diagram" role="img"{attributes}'))
        ]


def setup(app: Sphinx) -> None:
    app.add_directive("results", Results)
    app.add_directive("chart", Chart)
    app.add_directive("diagram", Diagram)
