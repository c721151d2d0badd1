"""The drawings. Each letter is a pixel's colour, and each figure comes in a few sizes."""

COLOURS = {
    "i": "#cfe6f5",  # ice
    "j": "#b4d3ea",  # the lines between cells
    "n": "#f4fbff",  # glint and snow
    "e": "#8fb9d9",  # the edge of the ice
    "d": "#0d2c54",  # deep water
    "v": "#2f6fb3",  # wave
    "k": "#1b2233",  # black
    "w": "#ffffff",
    "o": "#ff9a2e",  # beak and feet
    "r": "#e5484d",  # scarf and flag
    "u": "#7a4de8",  # the rival's scarf
    "y": "#ffd23f",  # cab and gold
    "z": "#ffe9a3",  # the goal's glow
    "p": "#6b4a2f",  # pole and hair
    "f": "#f2b98c",  # face
    "c": "#8fe0ff",  # window
    "m": "#e255a1",  # the passenger's coat
    "a": "#3a414f",  # asphalt
    "l": "#6d7688",  # road marking
    "b": "#b5654a",  # brick
    "h": "#84432f",  # mortar
    "g": "#7fbf6b",  # grass
    "q": "#6cab5a",  # the lines between cells
    "x": "#1c1620",  # the drop
    "t": "#f0592b",  # trail
    "7": "#c9a074",  # the cliff's face, from its top down
    "8": "#96693f",
    "9": "#5c3d27",
    "1": "#525965",  # rock, in shadow
    "2": "#7b8390",
    "3": "#a5adb9",
    "4": "gain",  # exits
    "5": "loss",
    "6": "#8db8de",  # wind
    "0": "track",  # a star not yet won
    "U": "deep-updated",  # frames
    "V": "deep-source",
    "N": "route",
    "_": "page",
    "A": "#0a62a8",
    "L": "#c9a8ff",
    "R": "#a8403f",
    "G": "#2f8a55",
    "Y": "#9c8a25",
    "B": "#3566b8",
}

PENGUIN = (
    """
    .kk.
    kook
    kwwk
    o..o
    """,
    """
    .kkk.
    kwkwk
    rrorr
    kwwwk
    kwwwk
    .o.o.
    """,
    """
    ..kkk..
    .kwkwk.
    .kkokk.
    .rrrrr.
    kkwwwrk
    .kwwwk.
    .oo.oo.
    """,
    """
    ...kkkkk...
    ..kkkkkkk..
    ..kwwkwwk..
    ..kwkkkwk..
    ..kwooowk..
    ..rrrorrr..
    .kkwwwwrrk.
    kkkwwwwrrkk
    kkwwwwwwwkk
    ..wwwwwww..
    ..kwwwwwk..
    ..ooo.ooo..
    """,
)

FLAG = (
    """
    prr
    prr
    p..
    p..
    """,
    """
    .prr.
    .prrr
    .prr.
    .p...
    .p...
    yyy..
    """,
    """
    .prrrr.
    .pryrrr
    .prrrr.
    .p.....
    .p.....
    .p.....
    yyyy...
    """,
    """
    ..y........
    ..prrrrr...
    ..prrryrrr.
    ..prryyyrrr
    ..prrryrrr.
    ..prrrrr...
    ..p........
    ..p........
    ..p........
    ..p........
    .yyy.......
    yyyyy......
    """,
)

# `s` is the back seat: a window, or the passenger's face.
CAB = (
    """
    ..ww...
    .yssyc.
    yyyyyyy
    .k...k.
    """,
    """
    ...ww....
    .yyyyyy..
    .yssyccy.
    yyyyyyyyw
    .kk...kk.
    """,
    """
    .....ww......
    ..yyyyyyyy...
    ..ysssycccy..
    .yysssyccccy.
    yyyyyyyyyyyyw
    rykykykykykyy
    yykkyyyyykkyy
    ..kk.....kk..
    """,
)

PASSENGER = (
    """
    .f.
    mmm
    .m.
    w.w
    """,
    """
    .p.
    .f.
    mmm
    .m.
    w.w
    """,
    """
    .ppp.f
    .fff.m
    .fff.m
    mmmmm.
    mmmm..
    fmmm..
    .w.w..
    .w.w..
    """,
)

MARKER = (
    """
    www
    w.w
    .w.
    """,
    """
    .www.
    ww.ww
    .www.
    ..w..
    """,
    """
    .wwwww.
    www.www
    ww...ww
    www.www
    .wwwww.
    ..www..
    ...w...
    """,
)

STAR = (
    """
    ....y....
    ...yyy...
    yyyyyyyyy
    .yyyyyyy.
    ..yyyyy..
    ..yyyyy..
    .yyy.yyy.
    .y.....y.
    """,
    """
    ......y......
    .....yyy.....
    .....yyy.....
    ....yyyyy....
    yyyyyyyyyyyyy
    .yyyyyyyyyyy.
    ..yyyyyyyyy..
    ...yyyyyyy...
    ...yyyyyyy...
    ..yyyy.yyyy..
    ..yyy...yyy..
    ..y.......y..
    """,
)
