"""Score books as files, and a group's way of sending and fetching them."""

import io
import struct
import zipfile

import openpyxl

from tests.support import reference

ROUNDS = [
    ["Dato", "Spill", "Spiller", "Pass", "Kløver", "Damer", "Kabal", "Grand", "Sum"],
    ["24.12.2025", "1", "Kari", "3", "2", "4", "2", "-6", "5"],
    ["24.12.2025", "1", "Per", "4", "5", "8", "5", "-3", "19"],
    ["24.12.2025", "1", "Ola", "5", "0", "0", "7", "-2", "10"],
    ["24.12.2025", "1", "Liv", "1", "6", "4", "3", "-2", "12"],
    ["27.12.2025", "2", "Søren", "9", "1", "0", "0", "-12", "-2"],
    ["27.12.2025", "2", "Åsa", "5", "7", "8", "6", "-1", "25"],
    ["27.12.2025", "2", "Kari", "3", "5", "8", "3", "-4", "15"],
]
ROUNDS_GAMES = [
    ("2025-12-24", reference.NAMES, reference.POINTS, reference.TOTALS),
    (
        "2025-12-27",
        ["Søren", "Åsa", "Kari"],
        [[9, 5, 3], [1, 7, 5], [0, 8, 8], [0, 6, 3], [-12, -1, -4]],
        [-2, 25, 15],
    ),
]
TOTALS = [
    ["Dato", "Kari", "Per", "Søren", "Åsa", "Kommentar"],
    ["2025-12-24", "7", "31", "", "", "Før grøten"],
    ["2025-12-24", "15", "", "-2", "25", ""],
    ["2025-12-27", "0", "22", "9", "14", "Snøstorm"],
]
TOTALS_GAMES = [
    ("2025-12-24", ["Kari", "Per"], [None] * 5, [7, 31]),
    ("2025-12-24", ["Kari", "Søren", "Åsa"], [None] * 5, [15, -2, 25]),
    ("2025-12-27", ["Kari", "Per", "Søren", "Åsa"], [None] * 5, [0, 22, 9, 14]),
]


def text(rows, delimiter=";", encoding="utf-8", line_end="\n"):
    return "".join(delimiter.join(row) + line_end for row in rows).encode(encoding)


def workbook(*sheets, names=(), hidden=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(names[number - 1] if names else f"Ark{number}")
        sheet.sheet_state = "hidden" if sheet.title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SHEET = "xl/worksheets/sheet1.xml"


def repacked(content, name, change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return packed.getvalue()


def with_rows(xml):
    """A workbook of `ROUNDS`, with more rows written straight into its sheet."""
    end = b"</sheetData>"
    return repacked(workbook(ROUNDS), SHEET, lambda sheet: sheet.replace(end, xml.encode() + end))


def with_far_cell(address):
    row = "".join(filter(str.isdigit, address))
    return with_rows(f'<row r="{row}"><c r="{address}"><v>1</v></c></row>')


def locked_workbook():
    """The container that Excel puts a workbook with a password in, with nothing that opens."""
    end, free = b"\xfe\xff\xff\xff", b"\xff" * 4
    sizes = struct.pack("<5H6x4I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0) + struct.pack("<I", 4096)
    header = (
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + sizes + (end + bytes(4)) * 2 + bytes(4)
    )

    def entry(name, kind, child):
        title = f"{name}\0".encode("utf-16-le")
        about = struct.pack("<HBB", len(title), kind, 1) + free * 2 + child
        return (title.ljust(64, b"\0") + about).ljust(116, b"\0") + end + bytes(8)

    entries = entry("Root Entry", 5, struct.pack("<I", 1)) + entry("EncryptedPackage", 2, free)
    sectors = (header, b"\xfd\xff\xff\xff" + end)
    return b"".join(each.ljust(512, b"\xff") for each in sectors) + entries.ljust(512, b"\0")


def open_document(rows):
    """The least that is an .ods file."""
    kind, urn = (
        "application/vnd.oasis.opendocument.spreadsheet",
        "urn:oasis:names:tc:opendocument:xmlns",
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    spaces = " ".join(f'xmlns:{each}="{urn}:{each}:1.0"' for each in ("office", "table", "text"))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("mimetype", kind)
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Ark">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def changed(rows, *changes):
    """Each change is (row, header, text). Rows count from 1, as in a spreadsheet."""
    copy = [list(row) for row in rows]
    for row, header, cell in changes:
        copy[row - 1][rows[0].index(header)] = cell
    return copy


def without(rows, *headers):
    kept = [column for column, header in enumerate(rows[0]) if header not in headers]
    return [[row[column] for column in kept] for row in rows]


def send(group, content, **fields):
    content = content if isinstance(content, bytes) else text(content)
    form = {"file": (io.BytesIO(content), "bok.csv"), **fields}
    headers = {"Authorization": f"Bearer {group.keeper_key}"}
    return group.client.post(f"/api/groups/{group.id}/import", data=form, headers=headers)


def take_in(group, content, **fields):
    response = send(group, content, **fields)
    assert response.status_code == 200, response.text
    return response.json


def question(group, content, **fields):
    """The field that settles it, and what is said. Also checks that nothing was stored."""
    detail, field = refusal(group, content, **fields), send(group, content, **fields).json["field"]
    assert f"field {field}" in detail
    return field, detail


def refusal(group, content, **fields):
    """Also checks that nothing was stored."""
    before = export(group, "json")
    response = send(group, content, **fields)
    assert (response.status_code, response.json.get("code")) == (422, "invalid"), response.text
    assert export(group, "json") == before
    return response.json["detail"]


def last_import(group):
    return group.call("GET", f"/api/groups/{group.id}/imports").json["imports"][0]["id"]


def export(group, kind, language="en"):
    path = f"/api/groups/{group.id}/export.{kind}"
    with group.call("GET", path, headers={"Accept-Language": language}) as response:
        assert response.status_code == 200, response.text
        return response.data


def _by_round(game):
    """As a spreadsheet has them: summed over the laps, if there are several."""
    points, size = (
        [each["points"] for each in game["rounds"]],
        len(game["state"]["rules"]["rounds"]),
    )
    if len(points) == size or not game["finished"]:
        return points
    return [list(map(sum, zip(*points[at::size], strict=True))) for at in range(size)]


def results(group):
    """Oldest first."""
    return [
        (
            game["played_on"],
            [player["name"] for player in game["players"]],
            _by_round(game),
            game["totals"],
        )
        for game in reversed(group.games())
    ]


def warned(answer):
    return [(warning["row"], warning["detail"]) for warning in answer["warnings"]]


def multipart(content):
    """The body and headers of an upload, for a real server."""
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="book"\r\n\r\n'
    return head + content + b"\r\n--cut--\r\n", {
        "Content-Type": "multipart/form-data; boundary=cut"
    }
