"""A sheet is read as people save it, or refused by the cell."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dreidel_odds
from dreidel_odds import Problem
from dreidel_odds.questions.catalogue import question_named
from dreidel_odds.questions.tallies.sheet import read_sheet

COUNTS = "name,nun,gimel,hey,shin\nAri,2,1,0,1\nBen,0,1,2,0\n"
TALLIES = [("Ari", (2, 1, 0, 1)), ("Ben", (0, 1, 2, 0))]
SPINS = "Ari,n\nBen,g\nAri,n\nBen,h\nAri,g\nBen,h\nAri,s\n"
COLUMNS = "Ari,Ben\nn,g\nn,h\ng,h\ns,\n"


def read(sheet):
    return read_sheet(question_named("tallies").read({"sheet": sheet}).sheet)


def numbered(sheet, label="{}"):
    lines = sheet.splitlines(keepends=True)
    return "".join(f"{label.format(number)},{line}" for number, line in enumerate(lines, 1))


SHEETS = {
    "counts": COUNTS,
    "counts in another order": "Sh,ה,Gimmel,N,Pupil\n1,0,1,2,Ari\n0,2,1,0,Ben",
    "counts under wordy headings": COUNTS.replace(
        "nun,gimel,hey,shin", "nun_count,ג (Gimel),Number of heys,Peh / פ"
    ),
    "counts in Hebrew": COUNTS.replace("name,nun,gimel,hey,shin", "שם,נ,ג,ה,ש"),
    "counts with totals": ",n,g,h,s,Total\nAri,2,1,0,1,4\nBen,0,1,2,0,3\nTOTAL:,2,2,2,1,7",
    "counts under questions": COUNTS.replace(
        "nun,gimel,hey,shin", "How many nuns?,Gimels,Tally [Hey],Shin (put in)"
    ),
    "counts under the saying": COUNTS.replace("name,nun,gimel,hey,shin", "שם,נס,גדול,היה,שם"),
    "counts with worded subtotals": COUNTS.replace("Ben", "4A total,2,1,0,1\nBen")
    + "Totals for 4B,0,1,2,0\nTotal Result,2,2,2,1\nסך הכול,2,2,2,1",
    "counts with subtotals": COUNTS.replace("Ben", "Subtotal,2,1,0,1\nBen") + "Total,2,2,2,1",
    "counts numbered and timed": "#,When,,n,g,h,s\n1,9:05,Ari,2,1,0,1\n2,9:15,Ben,0,1,2,0",
    "counts on two pages": COUNTS.replace("Ben", "name,nun,gimel,hey,shin\nBen"),
    "counts as decimals": COUNTS.replace("2", "2.0"),
    "spins": SPINS,
    "spins with a header": "Pupil,Letter\n" + SPINS,
    "spins with a foreign header": "Kind,Buchstabe\n" + SPINS,
    "spins numbered": numbered(SPINS),
    "spins numbered by name": "Ari,1,n\nBen,1,g\nAri,2,n\nBen,2,h\nAri,3,g\nBen,3,h\nAri,4,s",
    "spins from a form": "Timestamp,What is your name?,What did your dreidel land on?\n"
    + numbered(SPINS.replace("Ari,s", "ari. ,ש."), "12/6/2026 9:0{}:00"),
    "spins under merged names": "Name,Letter\nAri,n\n,n\n,g\n,s\nBen,g\n,h\n,h",
    "spins in two alphabets": SPINS.replace(",n", ",נ Nun").replace(",g", ",Gimel / ג"),
    "spins with direction marks": SPINS.replace("Ari,g", "\u202bAri\u200f,g"),
    "spins with a total": SPINS + "Total,7",
    "columns": COLUMNS,
    "columns numbered": "Spin,Ari,Ben\n" + numbered(COLUMNS[8:]) + "5,,\nTotal,4,3",
    "columns with totals": ",Ari,Ben,Total\n1,n,g,2\n2,n,h,2\n3,g,h,2\n4,s,,1",
}
SAVED = {
    "plainly": lambda sheet: sheet,
    "by Excel": lambda sheet: sheet.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "by pasting": lambda sheet: sheet.replace(",", "\t"),
    "by an old Mac": lambda sheet: sheet.replace("\n", "\r"),
    "quoted": lambda sheet: '"' + sheet.replace(",", '","').replace("\n", '"\n"') + '"',
    "spaced": lambda sheet: sheet.replace(",", ", ").replace("\n", " \n,,\n\n"),
    "under a title": lambda sheet: '"Class 4B; dreidels, 2026",,\n\n' + sheet,
    "off the corner": lambda sheet: "\n,," + sheet.replace("\n", "\n,,"),
}


@pytest.mark.parametrize("shape", SHEETS)
def test_each_shape_is_read_however_it_was_saved(shape):
    for how, saved in SAVED.items():
        reading = read(saved(SHEETS[shape]))
        assert (list(reading.tallies), reading.passed_over) == (TALLIES, ()), how


@pytest.mark.parametrize(
    ("sheet", "tallies"),
    [
        ("n\ng\nh\ns\nn", [("", (2, 1, 1, 1))]),
        ("Class 4B\nResult\nn\ng", [("", (1, 1, 0, 0))]),
        ("Clay\nn\ng\n2", [("Clay", (1, 1, 0, 0))]),
        ("Spin,Teacher,Student\n1,n,g", [("Teacher", (1, 0, 0, 0)), ("Student", (0, 1, 0, 0))]),
        (
            ",n,g,h,s\nA,1,2,3,4\nB,0,0,0,0\nC,0,0,0,0\nD,1,2,3,4",
            [("A", (1, 2, 3, 4)), ("D", (1, 2, 3, 4))],
        ),
        (
            "Your name,Which dreidel?,Letter\nAri,1,n\nBen,1,g\nAri,2,h",
            [("1", (1, 1, 0, 0)), ("2", (0, 0, 1, 0))],
        ),
        ("n,g,h,s\n18,5,11,6", [("", (18, 5, 11, 6))]),
        (
            "A,B,C,D\nn,g,h,s",
            [("A", (1, 0, 0, 0)), ("B", (0, 1, 0, 0)), ("C", (0, 0, 1, 0)), ("D", (0, 0, 0, 1))],
        ),
        ("Shin,Ben\nn,g\nn,h", [("Shin", (2, 0, 0, 0)), ("Ben", (0, 1, 1, 0))]),
        ("Name,Letter\nPo,n\nG,h\nPo,n", [("Po", (2, 0, 0, 0)), ("G", (0, 0, 1, 0))]),
        ("שם,אות\nדנה,נ\nדנה,פ", [("דנה", (1, 0, 0, 1))]),
        ("Dreidel,Letter\n7,n\n9,g\n7,n", [("7", (2, 0, 0, 0)), ("9", (0, 1, 0, 0))]),
        ("Dreidel,n,g,h,s\n7,1,2,3,4\n9,4,3,2,2", [("7", (1, 2, 3, 4)), ("9", (4, 3, 2, 2))]),
        ("First name,Last name,n,g,h,s\nAri,Levi,1,2,3,4", [("Ari Levi", (1, 2, 3, 4))]),
        (',n,g,h,s\n"Levi,\nAri\x1b","1,000",1 200,3,4', [("Levi, Ari", (1000, 1200, 3, 4))]),
        (",n,g,h,s\nAri,1,2,3,4\nAri,1,2,3,4", [("Ari", (1, 2, 3, 4))] * 2),
        (",n,g,h,s\n" + "A,1,2,3,4\n" * 3 + "Razem,3,6,9,12", [("A", (1, 2, 3, 4))] * 3),
    ],
)
def test_sheets_that_could_be_misread(sheet, tallies):
    assert list(read(sheet).tallies) == tallies


@pytest.mark.parametrize(
    ("sheet", "passed_over"),
    [
        (COUNTS + "Cara,,,,\nAverage,1,1,1,0.5", ('row 4 ("Cara")', 'row 5 ("Average")')),
        (
            COUNTS.replace("shin", "shin,Fell off").replace("0\n", "0,3\n"),
            ('column F ("Fell off")',),
        ),
        ("Name,Letter,Notes\n" + SPINS.replace("s\n", "s,wobbly\n"), ('column C ("Notes")',)),
        (COUNTS + "Cara,0,0,0,0", ('row 4 ("Cara")',)),
        *(
            (f"{COUNTS}{label},1,1,1,1", (f'row 4 ("{label}")',))
            for label in ("Avg", "% of total", "Expected if fair", "ממוצע")
        ),
        (COUNTS + ",2,2,2,1", ('row 4 ("2", taken for totals)',)),
        (
            COUNTS.replace("Ben", ",2,1,0,1\nBen") + ",0,1,2,0",
            ('row 3 ("2", taken for totals)', 'row 5 ("0", taken for totals)'),
        ),
        (COLUMNS + "4,3", ('row 6 ("4", taken for totals)',)),
        ("Name,Class,n,g,h,s\nAri,4A,2,1,0,1\nBen,4A,0,1,2,0", ('column B ("Class")',)),
        ("Spinner,Dreidel,Letter\n" + numbered(SPINS, "P{}"), ('column A ("Spinner")',)),
        (COLUMNS.replace("Ben", "Ben,Cara"), ('column C ("Cara")',)),
    ],
)
def test_what_is_not_counted_is_named(sheet, passed_over):
    assert (list(read(sheet).tallies), read(sheet).passed_over) == (TALLIES, passed_over)


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        (COUNTS.replace("0,1,2", "0,l,2"), 'Row 3, column C: Must be a whole number .* not "l"'),
        ("Title\n\n" + COUNTS.replace("0,1,2", "0,,2"), "Row 5, column C: This count is empty"),
        (COUNTS.replace("0,1,2", "0,1.200,2"), "Row 3, column C: .* write 1200"),
        ("n;g;h;s\n12,000;1;1;1", "Row 2, column A: "),
        (COUNTS + "Total,2,3,2,1", "Row 4, column C: This total is 3, but the column adds up to 2"),
        ("n,g,h,s,sum\n1,2,3,4,11", "Row 2, column E: This total is 11, but the row adds up to 10"),
        (COUNTS + "Cara,2,2,2,1", "Row 4 is the sum of rows 2 and 3"),
        (COUNTS.replace("gimel", "gimle"), "Row 1 has no heading for gimel"),
        ("n,g,h,shin,peh\n1,2,3,4,5", "Row 1, column E: This heading means shin"),
        (SPINS.replace("Ben,g", "Ben,gimle"), "Row 2, column B: .* Did you mean gimel"),
        (SPINS.replace("Ari,n", "Ari,nnu", 1), "Row 1, column B: "),
        ("Kind,Buchstabe\n" + SPINS.replace("Ari,n", "Ari,x", 1), "Row 2, column B: "),
        ("Letter\nx\nn\ng", "Row 2, column A: "),
        (COLUMNS.replace("n,g", "x,g"), "Row 2, column A: "),
        (SPINS.replace("Ben,g", ",g"), "Row 2, column A: This spin has no name"),
        ("n,g\nn,h\ng,h", "Row 1, column A: This column of letters has no name"),
        *(
            (f"{header}\nnun,18\ngimel,5\nhey,11\nshin,6", "Row 2, column B: .* Counts go across")
            for header in ("Letter,Count", "Letter,Total", "Letter,Number", "Letter,#", ",Ari")
        ),
        ("Name,Letter,Total\nAri,n,1\nAri,g,2", "Row 2, column C: This looks like a count"),
        ("Letter,Tally,Total\nn,||,2\ng,|,1", "Row 2, column B: This looks like a count"),
        (
            "When,ID,Letter\n9:01,101,n\n9:02,101,g\n9:03,102,h",
            "Row 2, column B: .* head them Name",
        ),
        ("Number,Letter\n1,n\n1,g\n2,h\n2,h", "Row 3, column A: These numbers do not count up"),
        ("Letter,Spin\nn,1\nn,2\ng,3\n\nNun,2\nGimel,1", "Row 6, column B: .* a summary below"),
        ("Class,Letter\n4A,n\n4B,g", "Row 1, column A: It is unclear"),
        ("Letter,How did it go?\nn,fine\ng,wobbly", "Row 1, column B: It is unclear"),
        ("Ari,Ben\nnum,gimle\nn,g\ns,s", 'Row 2, column A: "num" is not a face'),
        ("Ari\n?\nn\ng", "Row 2, column A: "),
        ("Ari,Ben\nwood,clay\nn,g", "Row 2, column A: .* If this row is the header"),
        ("Timestamp,Spin 1,Spin 2\n9:05,n,g", 'Row 1, column B: "Spin 1" names a spin'),
        ('Name,Letter\nAri,n\n"""",g', "Row 3, column A: .* neither a name nor a letter"),
        ("Name,Letter\nAri,\n,n\nBen,\n,g", "Row 3, column A: This spin has no name"),
        ("Letter\nn\nn n\ng", "Row 3, column A: "),
        ("שם,נ,ג,ה\n1,18,5,11\n2,13,13,14", "Row 1 has no heading for shin"),
        ("Nun %,Gimel %,Hey %,Shin %\n45,12,28,15", "No letters of a dreidel were found"),
        ("n;g;h;s\n18,500;1;1;1", "Row 2, column A: "),
        ("n,g,h,s\n1,18,5,11,6", "Row 2, column E: This number has no heading"),
        (COUNTS + "Max,2,1,2,1", "Row 4 repeats the highest or lowest"),
        (",Ari\nnun,18.0\ngimel,5.0", "Row 2, column B: .* Counts go across"),
        (COUNTS + ",2,2,2,2", "Row 4, column A: This row has no name"),
        (COUNTS + "Total so far,2,2,2,2", "Row 4, column E: This total is 2"),
        ("n,g,h,s\n0,0,0,0\n0,0,0,0", "No dreidel on this sheet has any spins"),
        ("Name,1,2,3\nAri,n,g,h\nBen,s,s,n", 'Row 2, column A: "Ari" is not a letter'),
        ("Ari,clay,n\nBen,wood,g", "Two columns could hold the names"),
        (COUNTS.replace("Ari", '"Ari'), "Row 2 is not CSV"),
        ("name,nun,gimel,hey,shin", "A sheet has a row for each dreidel"),
        ("class.csv", "No letters of a dreidel were found"),
        ("n,g,h,s\n" + "1,2,3,4\n" * 201, "1 to 200 dreidels, not 201"),
        (COUNTS.replace("Ari", "Zoë").encode("cp1252"), "CSV UTF-8"),
        (COUNTS.encode("utf-16"), "CSV UTF-8"),
        (COUNTS.encode("utf-16-le"), "CSV UTF-8"),
        ("n," * 1000 + "\nn" * 1000, "at most 600,000 cells"),
        ("n,g,h,s\n1,0,0,0\n0,0,1,0", "a single spin"),
        ([COUNTS], "Must be the text of a sheet"),
    ],
    ids=lambda each: repr(each)[:40],
)
def test_what_cannot_be_read_is_refused_with_its_cause(sheet, says):
    with pytest.raises(Problem, match=f"^sheet: .*{says}"):
        read(sheet)


CELLS = [
    "",
    "",
    "n",
    "g",
    "h",
    "s",
    "1",
    "2",
    "0",
    "²",
    "Ari",
    "Name",
    "Total",
    "Spin",
    "9:05",
    '"',
]


@settings(max_examples=200)
@given(
    st.sampled_from(["", "n,g,h,s\n", "Name,n,g,h,s,Total\n"]),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=6).map(",".join), max_size=5),
)
def test_any_jumble_is_read_or_refused_in_words(header, rows):
    try:
        outcome = repr(dreidel_odds.tallies(sheet=header + "\n".join(rows)))
    except Problem as problem:
        outcome = problem.detail
    assert outcome.startswith("sheet: ") or "It takes about" in " ".join(outcome.split())
