"""The documents in a CSV or TSV file.

`delimited` splits the file into rows, and `columns` picks the text and the label.
"""

from .columns import TEXT_NAMES, choose_columns, names_both, plain_name, the_choice
from .delimited import Table, parse_table
from .reading import Options, Reading, label_set


def read_table(lines: list[str], options: Options) -> Reading:
    table = parse_table(lines, is_header=lambda cells: names_both(cells, options))
    if not table.rows:
        raise ValueError("there are no rows below the header")
    header, rows = table.header.cells, table.rows
    texts, label = choose_columns(header, [row.cells for row in rows], options)

    reading = Reading()
    reading.left_out["line above the table"] = table.title_lines
    if names_both(header, options):
        if len(header) > 2:
            reading.remarks.append(the_choice(header, texts, label))
    elif _first_row_is_a_document(table, label, options):
        header, rows = [""] * len(header), [table.header, *rows]
        reading.remarks += ["there is no header", the_choice(header, texts, label)]
    else:
        reading.remarks.append(f"line {table.header.line} is taken as the header")
        reading.remarks.append(the_choice(header, texts, label))

    for line, cells in rows:
        if cells == header:  # as in files that were joined end to end
            reading.left_out["repeat of the header"] += 1
        else:
            text = "\n".join(cells[column] for column in texts)
            reading.add(f"line {line}", text, label_set([cells[label]], options.separator) or None)
    return reading


def _first_row_is_a_document(table: Table, label: int, options: Options) -> bool:
    """Whether what would be the name of the label column is one of the labels.

    A usual name for a text marks a header even so, as in "message,spam".
    """
    first = table.header.cells
    if any(plain_name(cell) in TEXT_NAMES for j, cell in enumerate(first) if j != label):
        return False
    below = [row.cells[label] for row in table.rows if row.cells != first]
    labels = set(map(plain_name, label_set(below, options.separator) | options.known_labels))
    return any(plain_name(name) in labels for name in label_set([first[label]], options.separator))
